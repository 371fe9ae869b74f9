import type { Query } from '../query/tree.ts';

export const SPLITS = ['train', 'valid', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export interface SlotMention {
  slot: string;
  /** The words of the question, or null with `start` and `end` when none stand for the slot. */
  label: string | null;
  start: number | null;
  end: number | null;
}

/** One wording and its query, as a file gave them. */
export interface RawCase {
  source: string;
  id: string;
  /** Where it stands in its file: "row 12" or "line 3". */
  position: string;
  question: string | null;
  sparql: string | null;
  otherQueries?: string[];
  split?: Split;
  licence?: string;
  /** From an export, whose queries and spans are what reviewers left, and are not mended again. */
  isExported?: boolean;
  /** Names that the file gives, by entity id or by placeholder. */
  names?: [key: string, name: string][];
  mentions?: SlotMention[];
  /** QALD's own answers, unread: only scoring needs them. */
  answers?: unknown;
  /** In an export: how many reviewers accepted it. */
  reviewers?: number;
  lcquad?: {
    wording: 'question' | 'paraphrase';
    /** The generated question that the crowd started from. */
    generated: string | null;
    /** The text that this one rewords. */
    previous: string | null;
  };
}

/** A row that could not be read, or a case that was dropped, repaired or merged. */
export interface Finding {
  source: string;
  position: string;
  question?: string;
  action: 'dropped' | 'repaired' | 'merged';
  reason: string;
  detail?: string;
}

export interface Case {
  source: string;
  id: string;
  question: string;
  split: Split;
  licence?: string;
  /** The first is the one to learn from. */
  queries: [Query, ...Query[]];
  mentions: SlotMention[];
}

/** The lexicon's names for an entity, label first. */
export type NamesOf = (id: string) => string[];
