/** How far a question is from the training data, which gives the splits by question and by template. */
import type { RawCase } from '../dataset/case.ts';
import { textKey } from '../dataset/normalize.ts';
import type { GoldItem } from './item.ts';
import { readQuery, templateOf } from './written.ts';

export const NOVELTIES = [
  'question seen in training',
  'new question, seen template',
  'new template, seen properties',
  'new property',
  'no gold query',
] as const;

export type Novelty = (typeof NOVELTIES)[number];

const propertiesIn = (sparql: string): string[] => sparql.match(/(?<=[:/])P\d+/g) ?? [];

/** Equal for any two queries whose templates match, since those may differ by a `/wdt:P279*`. */
const signatureOf = (sparql: string): string =>
  [...new Set(propertiesIn(sparql).filter((id) => id !== 'P279'))].sort().join();

export function noveltyAgainst(training: RawCase[]): (item: GoldItem) => Novelty {
  const questions = new Set(training.map(({ question }) => textKey(question ?? '')));
  const queries = new Set(training.map(({ sparql }) => sparql?.replace(/wd:Q\d+/g, 'wd:Q1') ?? ''));
  const properties = new Set([...queries].flatMap(propertiesIn));
  // Parsing is slow, so it is left for the few training queries that could match.
  const alike = Map.groupBy(queries, signatureOf);
  const keys = new Map<string, Set<string | undefined>>();
  const keyOf = (sparql: string) => templateOf(readQuery(sparql, false, false)).key?.();

  return ({ question, template }) => {
    if (questions.has(textKey(question))) return 'question seen in training';
    if (!template) return 'no gold query';
    const signature = signatureOf(template.text);
    if (!keys.has(signature)) keys.set(signature, new Set(alike.get(signature)?.map(keyOf)));
    if (keys.get(signature)!.has(template.key!())) return 'new question, seen template';
    return propertiesIn(template.text).every((id) => properties.has(id))
      ? 'new template, seen properties'
      : 'new property';
  };
}
