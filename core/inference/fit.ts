/** Whether another tier's bundle can be used here, and whether it is worth a second opinion. */
import * as z from 'zod/mini';
import { BUNDLE_FORMAT } from '../model/bundle.ts';

/** In points of exact match. Less is within the noise of two trainings. */
const MIN_GAIN = 1;

const Weights = z.record(z.string(), z.number());

/** The format fixes the models' inputs and outputs. Vocabulary, tokenizer and calibration are the bundle's own. */
const Fitting = z.object({
  format: z.literal(BUNDLE_FORMAT),
  version: z.string().check(z.regex(/^[\w-]{1,64}$/)),
  calibration: z.object({
    slope: z.number(),
    intercept: z.number(),
    trust: Weights,
    words: Weights,
    graph: Weights,
  }),
  validation: z.optional(z.object({ int8: z.number() })),
  files: z.array(z.object({ path: z.string(), sha256: z.string() })),
});

export type FittingManifest = z.infer<typeof Fitting>;

export function fittingManifest(text: string): FittingManifest | undefined {
  try {
    return Fitting.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

type Scored = Pick<FittingManifest, 'version' | 'validation'>;

export const isStronger = (other: Scored, own: Scored): boolean =>
  other.version !== own.version &&
  (other.validation?.int8 ?? -Infinity) >= (own.validation?.int8 ?? Infinity) + MIN_GAIN;
