/** A chosen case, with all that the formats derive from it. Nothing else of a case can reach a file. */
import type { Case } from '../dataset/case.ts';
import { parseQuery } from '../query/parse.ts';
import { printQuery } from '../query/print.ts';
import { plainValue } from '../query/template.ts';
import type { Query } from '../query/tree.ts';
import { bioRow, mentionsOf, queryOf } from '../review/annotation.ts';
import type { Annotation } from '../review/annotation.ts';
import type { Shape } from '../review/api.ts';
import { shapeOf } from '../review/shape.ts';
import { codePointLength, tokenTexts } from '../text/tokens.ts';
import type { Chosen } from './select.ts';

export interface Row extends Case {
  caseId: number;
  standing: 'imported' | 'accepted';
  reviewers: number;
  sparql: string;
  template: string;
  shape: Shape;
  /** One for each of `mentions`. */
  values: string[];
  tokens: string[];
  tags: string[];
}

/** Parsing is the costliest step, and many cases share a template. Use one for a page, as it keeps them all. */
export function pageParser(): (sparql: string) => Query {
  const parsed = new Map<string, Query>();
  return (sparql) => parsed.get(sparql) ?? parsed.set(sparql, parseQuery(sparql)).get(sparql)!;
}

function trimmed({ question, template, slots }: Annotation): Annotation {
  const lead = codePointLength(question) - codePointLength(question.trimStart());
  const moved = (offset: number | null): number | null => (offset === null ? null : offset - lead);
  return {
    question: question.trim(),
    template,
    slots: slots.map((each) => ({ ...each, start: moved(each.start), end: moved(each.end) })),
  };
}

export function rowOf(chosen: Chosen, parse: (sparql: string) => Query): Row {
  const annotation = trimmed(chosen.annotation);
  const query = queryOf(annotation, parse);
  const isAccepted = chosen.state === 'accepted';
  return {
    caseId: chosen.id,
    source: chosen.source,
    id: chosen.sourceId,
    licence: chosen.licence ?? undefined,
    standing: isAccepted ? 'accepted' : 'imported',
    reviewers: isAccepted ? chosen.agreeing : 0,
    split: chosen.split,
    question: annotation.question,
    queries: [query, ...chosen.otherQueries.map(parse)],
    mentions: mentionsOf(annotation),
    sparql: printQuery(query),
    template: annotation.template,
    shape: shapeOf(query),
    values: annotation.slots.map(({ value }) => plainValue(value!)),
    tokens: tokenTexts(annotation.question),
    tags: bioRow(annotation),
  };
}
