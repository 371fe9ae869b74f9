/** The columns of the JSON Lines files, for the dataset card and for Croissant. */
import type { hubRecord } from './formats.ts';

export type Scalar = 'string' | 'int64';

export interface Column {
  /** Of a list, the type of its items. */
  type: Scalar | Record<string, Scalar>;
  isList?: true;
  meaning: string;
}

export const DESCRIPTION =
  'English questions, each with its SPARQL query over Wikidata, the query’s template, and the words that fill each ' +
  'placeholder. Cases were imported from other question sets, or accepted by reviewers on a Quiddity site.';

export const COLUMNS: Record<keyof ReturnType<typeof hubRecord>, Column> = {
  id: { type: 'int64', meaning: 'The same in every version from one site' },
  question: { type: 'string', meaning: 'The question, in English' },
  query: { type: 'string', meaning: 'Its SPARQL query, using Wikidata’s prefixes without declaring them' },
  template: { type: 'string', meaning: 'The query with placeholders for entities and values' },
  queries: { type: 'string', isList: true, meaning: 'The query, then any others that its source allows' },
  tokens: { type: 'string', isList: true, meaning: 'The words and marks of the question' },
  ner_tags: { type: 'string', isList: true, meaning: 'A BIO tag for each token, naming its placeholder' },
  slots: {
    type: { slot: 'string', value: 'string', text: 'string', start: 'int64', end: 'int64' },
    isList: true,
    meaning:
      'Each placeholder’s value and words. Offsets count code points, and are -1 where it has no words',
  },
  shape: { type: 'string', meaning: 'The kind of query' },
  source: { type: 'string', meaning: 'The set that the question came from' },
  source_id: { type: 'string', meaning: 'Its id there' },
  licence: { type: 'string', meaning: 'The licence named at import, or empty' },
  standing: { type: 'string', meaning: '"imported" or "accepted"' },
  reviewers: { type: 'int64', meaning: 'How many reviewers accepted it' },
  split: { type: 'string', meaning: '"train", "valid" or "test"' },
};
