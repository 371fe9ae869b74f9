import { z } from 'zod';
import type { RawCase } from '../case.ts';

export type Wording = Omit<RawCase, 'source' | 'position' | 'id'> & { id?: string; source?: string };

/** A kind of JSON row, known by a field that only it has. */
export interface Format {
  marks(row: Record<string, unknown>): boolean;
  /** Throws a ZodError for a row that does not fit. */
  read(row: unknown): Wording[];
}

export const optionalText = z
  .string()
  .nullish()
  .transform((value) => value ?? null);

export const optionalId = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => value?.toString());

export const optionalLicence = optionalText.transform((name) => name?.trim() || undefined);

export const optionalSplit = z
  .string()
  .trim()
  .toLowerCase()
  .transform((name) => (name === 'validation' || name === 'dev' ? 'valid' : name))
  .pipe(z.enum(['train', 'valid', 'test']))
  .nullish()
  .transform((value) => value ?? undefined);

/** `wd:Q42` or its whole IRI as `Q42`. */
export const bareId = (name: string): string => name.replace(/^.*[:/]/, '');
