import type { ServerOptions } from '../server/server.ts';

export const FILLINGS = ['standard', 'force'] as const;
export type FillingMethod = (typeof FILLINGS)[number];

/** The options of `quiddity evaluate`, whose help describes them. */
export interface EvaluateOptions extends ServerOptions {
  set?: string[];
  labelled?: true;
  predictions?: string[];
  url?: string;
  product?: true;
  execute?: true;
  filling: FillingMethod;
  answers?: true;
  fileAnswers?: true;
  stages?: true;
  recordedLinker?: string[];
  train?: string[];
  full?: true;
  json?: true;
  html?: string;
  plot?: string;
  save?: string;
  review?: true;
  fresh?: true;
  /** Tells the user of something that bears on the figures. The reports repeat it. */
  note(sentence: string): void;
}
