/** The curators' routes behind ./upload.ts. */
import type { Finding, SlotMention, Split } from '../dataset/case.ts';

export const MAX_BATCH_CASES = 200;
export const MAX_BATCH_KILOBYTES = 1024;
/** Of a source, a row's id or a licence. */
export const MAX_NAME_LENGTH = 200;

/** POST /api/curate/names takes `{ids}`, and gives `[id, names]` for those that the lexicon has. */
export const MAX_NAMED_IDS = 2000;

export interface NewCase {
  source: string;
  id: string;
  question: string;
  split?: Split;
  /** Overrules the batch's. */
  licence?: string;
  /** The first is the one to review. With none, the model annotates the question. */
  queries: string[];
  mentions: Omit<SlotMention, 'label'>[];
}

/** POST /api/curate/cases */
export interface Batch {
  licence?: string;
  cases: NewCase[];
}
export interface BatchSaved {
  added: number;
  known: number;
  refused: { at: number; detail: string }[];
}

/** POST /api/curate/cleanings takes `{counts}`, at most MAX_BATCH_CASES, for the exports' cleaning report. */
export interface CleaningCount extends Pick<Finding, 'source' | 'action' | 'reason'> {
  cases: number;
}

/** POST /api/curate/predictions takes `{after}`: 0, then each reply's `next`. */
export interface Predicted {
  read: number;
  /** In the first reply: how many cases there were to read. */
  total?: number;
  next: number | null;
}
