import { printTerm } from '../../core/query/print.ts';
import { strictKey } from '../../core/query/key.ts';
import { parseQuery } from '../../core/query/parse.ts';
import type { Annotation } from '../../core/review/annotation.ts';

const LAYERS: Record<string, (annotation: Annotation) => unknown> = {
  'the wording': ({ question }) => question,
  'the template': ({ template }) => strictKey(parseQuery(template)),
  'the values': ({ slots }) => slots.map(({ value }) => value && printTerm(value)).sort(),
  'the marked words': ({ question, slots }) =>
    slots.map(({ start, end }) => [...question].slice(start ?? 0, end ?? 0).join('')).sort(),
};

/** Where to look, among annotations that the server has found sound. */
export const differencesOf = (annotations: Annotation[]): string[] =>
  Object.entries(LAYERS).flatMap(([name, part]) =>
    new Set(annotations.map((each) => JSON.stringify(part(each)))).size > 1 ? name : [],
  );
