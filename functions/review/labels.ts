import { printTerm } from '../../core/query/print.ts';
import type { Annotation } from '../../core/review/annotation.ts';
import type { Labels } from '../../core/review/api.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';

const idsOf = ({ template, slots }: Annotation): string[] =>
  [template, ...slots.map(({ value }) => value && printTerm(value))].join(' ').match(/(?<=:)[QP]\d+/g) ?? [];

export const labelsFor = async (lexicon: Lexicon, annotations: Annotation[]): Promise<Labels> =>
  Object.fromEntries(await lexicon.entries([...new Set(annotations.flatMap(idsOf))]));
