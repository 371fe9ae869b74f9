import * as z from 'zod/mini';
import { METHODS, SIZES } from '../../core/linking/ensemble.ts';
import type { Ensemble } from '../../core/linking/ensemble.ts';
import {
  choiceSetting,
  httpUrlSetting,
  readSettings,
  switchSetting,
  tokenSetting,
  wholeSetting,
} from '../outside/settings.ts';
import { CLIENTS, LINKER_NAMES } from './clients.ts';
import type { LinkerName } from './clients.ts';

export const BUILT_IN = 'built-in';
const USUAL_ORDER = [BUILT_IN, ...LINKER_NAMES] as const;

export const urlVariable = (name: LinkerName) =>
  `${name.toUpperCase()}_URL` as `${Uppercase<LinkerName>}_URL`;

const Variables = z.object({
  AIDA_URL: httpUrlSetting,
  OPENTAPIOCA_URL: httpUrlSetting,
  TAGME_URL: httpUrlSetting,
  SPOTLIGHT_URL: httpUrlSetting,
  FALCON_URL: httpUrlSetting,
  TAGME_TOKEN: tokenSetting,
  LINKER_DEADLINE_MS: wholeSetting(1, 60_000, 1500),
  LINKER_ORDER: z.pipe(
    z.pipe(
      z.optional(z.string()),
      z.transform((text): string[] => text?.match(/[^\s,]+/g) ?? []),
    ),
    z.array(
      z
        .string()
        .check(
          z.refine(
            (name) => USUAL_ORDER.some((known) => known === name),
            `may name only ${USUAL_ORDER.join(', ')}`,
          ),
        ),
    ),
  ),
  ENSEMBLE: choiceSetting(METHODS),
  ENSEMBLE_SIZE: choiceSetting(SIZES),
  ENSEMBLE_STOP_FILTER: switchSetting,
  ENSEMBLE_TIE_BREAK: switchSetting,
});

export type LinkerVariables = Partial<Record<keyof typeof Variables.shape, unknown>>;

export interface LinkerSettings {
  /** In order of priority. */
  linkers: { name: LinkerName; url: string; token?: string }[];
  builtInPlace: number;
  ensemble: Ensemble;
  deadlineMs: number;
}

/** Undefined while no linker has a URL. */
export function linkerSettings(
  env: LinkerVariables,
  isLive: boolean,
): LinkerSettings | { problem: string } | undefined {
  if (!LINKER_NAMES.some((name) => env[urlVariable(name)])) return undefined;
  const read = readSettings(Variables, env);
  if ('problem' in read) return read;
  const order = [
    ...new Set([...(read.LINKER_ORDER as (typeof USUAL_ORDER)[number][]), ...USUAL_ORDER]),
  ].filter((name) => name === BUILT_IN || read[urlVariable(name)]);
  const names = order.filter((name) => name !== BUILT_IN);
  const unmappable = names.find((name) => CLIENTS[name].givesTitles && !isLive);
  if (unmappable)
    return {
      problem: `${CLIENTS[unmappable].label} needs --live: only Wikidata can map its Wikipedia titles to items.`,
    };
  return {
    linkers: names.map((name) => ({
      name,
      url: read[urlVariable(name)]!,
      token: name === 'tagme' ? read.TAGME_TOKEN : undefined,
    })),
    builtInPlace: order.indexOf(BUILT_IN),
    ensemble: {
      method: read.ENSEMBLE,
      size: read.ENSEMBLE_SIZE,
      filterStopWords: read.ENSEMBLE_STOP_FILTER,
      tieBreak: read.ENSEMBLE_TIE_BREAK,
    },
    deadlineMs: read.LINKER_DEADLINE_MS,
  };
}
