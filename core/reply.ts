/** What `/api/ask` and `/api/health` return. Offsets count code points in `question`. */

export const MAX_QUESTION_LENGTH = 500;

export type GraphKind = 'starter' | 'imported' | 'wikidata';

export interface AskRequest {
  question: string;
  execute: boolean;
  /** The id of a reading to use in place of the best one. */
  pick?: string;
}

export interface Cell {
  type: 'entity' | 'number' | 'date' | 'string' | 'boolean';
  /** An id, a decimal, an ISO 8601 date cut to its precision, a text, or `true`/`false`. */
  value: string;
  /** The value as a person would write it, with its unit. */
  label: string;
  description?: string;
  unit?: { value: string; label: string };
  precision?: 'day' | 'month' | 'year' | 'decade' | 'century' | 'millennium';
}

export interface FilledSlot {
  slot: string;
  /** `text`, `start` and `end` are null when no words of the question stand for the slot. */
  text: string | null;
  start: number | null;
  end: number | null;
  /** `value` and `label` are null when the lexicon does not know the name. */
  value: string | null;
  label: string | null;
  description?: string;
}

/** A query's triples, in words, ready to draw. */
export interface Diagram {
  nodes: {
    id: string;
    kind: 'entity' | 'answer' | 'variable' | 'statement' | 'literal';
    label: string;
    slot?: string;
    /** Conditions on the node: "> 100", "highest first", "counted". */
    notes: string[];
  }[];
  edges: { from: string; to: string; label: string; qualifier: boolean }[];
}

export interface Alternative {
  /** Send it back as `pick`, with the same question, to run this reading. */
  id: string;
  reading: string;
  sparql: string;
  template: string;
  slots: FilledSlot[];
  confidence: number;
}

export interface Reply {
  question: string;
  status: 'answered' | 'empty' | 'parsed' | 'unsure';
  /** The answer in one line or, for any other status, why there is none. */
  text: string;
  columns: string[];
  rows: Cell[][];
  /** True when the graph has more rows than `rows`. */
  truncated: boolean;
  /** Limits of the answer, such as the graph that a count covers. */
  notes: string[];
  /** When `empty`: the nearest thing that the graph does hold. */
  known: { reading: string; values: Cell[] }[];
  /** Names in the question that the lexicon lacks. */
  unknown: string[];
  reading: string | null;
  sparql: string | null;
  executed: string | null;
  template: string | null;
  slots: FilledSlot[];
  diagram: Diagram | null;
  confidence: number;
  alternatives: Alternative[];
  graph: GraphKind;
  model: { version: string; tier: 'edge' | 'gpu' };
}

/** RFC 9457. A graph that cannot be reached still leaves the caller with the query. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  sparql?: string;
}

export interface Health {
  status: 'ok' | 'degraded';
  /** One sentence for each part that is not working. */
  degraded: string[];
  graph: GraphKind;
  model: { version: string; loaded: boolean; heapBytes: number } | null;
}
