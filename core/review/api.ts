/**
 * The review API. Bodies are JSON, errors are problem+json, and times are milliseconds since 1970.
 * Every write may be sent again after a lost reply. A route with no reply type gives 204.
 */
import type { Entry } from '../answer/labels.ts';
import type { Diagram, Reply } from '../reply.ts';
import type { Annotation } from './annotation.ts';

/** `predicted` and `imported` have no review that counts yet. `disputed` waits for a curator. */
export const CASE_STATES = [
  'predicted',
  'imported',
  'reviewing',
  'disputed',
  'accepted',
  'rejected',
] as const;
export type CaseState = (typeof CASE_STATES)[number];
export const OPEN_STATES = ['predicted', 'imported', 'reviewing'] as const;

export const SHAPES = [
  'fact',
  'chain',
  'qualifier',
  'filter',
  'count',
  'ranking',
  'yes-no',
  'other',
] as const;
export type Shape = (typeof SHAPES)[number];

export const REJECT_REASONS = [
  'not-a-question',
  'ambiguous',
  'not-in-wikidata',
  'personal',
  'other',
] as const;
export type RejectReason = (typeof REJECT_REASONS)[number];

export const MAX_COMMENT_LENGTH = 1000;
export const MAX_HELD_CASES = 5;

/** By item or property id. An id that the lexicon lacks is left out. */
export type Labels = Record<string, Entry>;

// Reviewers

export interface QueueFilter {
  source?: string;
  shape?: Shape;
  state?: (typeof OPEN_STATES)[number];
}

/** `accept` vouches for the annotation as sent, edited or not. */
export type Verdict =
  | { verdict: 'accept'; annotation: Annotation }
  | { verdict: 'reject'; reason: RejectReason }
  | { verdict: 'skip' };

/** A case as a reviewer sees it: blind to other reviews, and to whether it is gold. */
export interface Task {
  id: number;
  source: string;
  /** Where every reviewer starts: the imported annotation or the model's guess. It may have faults. */
  annotation: Annotation;
  origin: 'imported' | 'predicted';
  /** The model's verdict on the question, once it has read it. */
  model: { version: string; confidence: number; agrees: boolean } | null;
  /** What someone said of this answer on the ask page. */
  reported: 'wrong' | 'right' | null;
  /** The caller's own last verdict, also after it was undone, and own comments. */
  mine: Verdict | null;
  comments: string[];
  labels: Labels;
}

/** POST /api/review/next. Leases cases, first those that the caller already holds and does not list. */
export interface NextRequest {
  filter?: QueueFilter;
  /** 1 by default. With `holding`, at most MAX_HELD_CASES. */
  count?: number;
  /** Cases on the page, prefetched or waiting to be saved. Their leases are renewed; others are given up. */
  holding?: number[];
}
/** No tasks means that the queue is empty for this caller and filter. */
export interface NextReply {
  tasks: Task[];
}

/** GET /api/review/sources */
export type SourcesReply = { name: string }[];

/**
 * POST /api/review/reviews. `key` is a UUID that the page makes: the same key is stored once.
 * A later review of the same case replaces the caller's earlier one. An expired lease loses nothing.
 */
export type ReviewRequest = Verdict & { key: string; caseId: number };

/** POST /api/review/undo gives a Task. It takes back the review with this key, and leases its case again. */
export interface UndoRequest {
  key: string;
}

/** POST /api/review/comments. Only the author and curators see a comment. */
export interface CommentRequest {
  key: string;
  caseId: number;
  text: string;
}

/** GET /api/review/recent: the caller's last 50, newest first. GET /api/review/cases/:id reopens one as a Task. */
export type RecentReply = {
  key: string;
  caseId: number;
  question: string;
  verdict: Verdict['verdict'];
  at: number;
}[];

/** GET /api/review/search?q=…&type=item|property. `q` is the start of a name, an id or a Wikidata URL. */
export type SearchReply = (Entry & { id: string })[];

// GET /api/review/labels?ids=Q1,P31 gives Labels, for at most 100 ids.

/** POST /api/review/preview takes `{ annotation }`. A `template` or `entities` fault is a 400. */
export interface Preview {
  reading: string;
  sparql: string;
  diagram: Diagram;
  labels: Labels;
  /** Null when the graph failed or took too long, which `failure` then says. */
  answer: Pick<Reply, 'status' | 'text' | 'columns' | 'rows' | 'truncated' | 'notes' | 'known'> | null;
  failure: string | null;
}

/** GET /api/review/readings?q=QUESTION: the model's readings, best first. */
export interface ReadingsReply {
  version: string;
  readings: { annotation: Annotation; reading: string; confidence: number }[];
  labels: Labels;
}

// Anyone

/** POST /api/feedback, from the ask page. `pick` and `pin` are those of the reply that was shown. */
export interface FeedbackRequest {
  question: string;
  verdict: 'wrong' | 'right';
  pick?: string;
  pin?: string[];
}

/** GET /api/progress */
export interface Progress {
  states: Record<CaseState, number>;
  /** Totals at the end of each UTC day (YYYY-MM-DD) on which something changed. */
  history: { day: string; states: Record<CaseState, number> }[];
  /** Over the latest `cases` that two or more reviewers annotated. Null where there is too little to tell. */
  agreement: {
    cases: number;
    alpha: { template: number | null; entities: number | null; slots: number | null };
    spanF1: number | null;
  };
  corrected: {
    properties: { id: string; label: string; count: number }[];
    shapes: { shape: Shape; count: number }[];
  };
  contributors: { name: string; reviews: number }[];
}

// Curators. Files are uploaded with `uploadFiles` of ./upload.ts.

export interface CaseSummary {
  id: number;
  question: string;
  source: string;
  state: CaseState;
  gold: boolean;
}

/** GET /api/curate/cases?state=disputed|…&gold=true&q=WHOLE QUESTION&after=ID: 50 at a time, by id. */
export interface CasesReply {
  cases: CaseSummary[];
  /** The `after` of the next page. */
  next: number | null;
}

export type ReviewRecord = Verdict & {
  id: number;
  reviewer: { id: string; name: string };
  at: number;
  /** A curator's ruling outweighs all votes. */
  ruling: boolean;
  status: 'counted' | 'uncounted' | 'replaced' | 'undone' | 'reverted';
  /** The query in words, for an `accept`. */
  reading: string | null;
};

/** GET /api/curate/cases/:id: the versions to show side by side. */
export interface CaseDetail extends CaseSummary {
  start: Annotation;
  accepted: Annotation | null;
  reviews: ReviewRecord[];
  comments: { reviewer: string; text: string; at: number }[];
  labels: Labels;
}

// POST /api/curate/rulings takes a ReviewRequest that accepts or rejects, and gives the CaseDetail.

// PUT /api/curate/cases/:id/gold takes `{ gold }` for an accepted or rejected case, and gives the CaseDetail.

/** GET /api/curate/reviewers. Trust is set with PATCH /api/users/:id. */
export type ReviewersReply = {
  id: string;
  name: string;
  role: string;
  trusted: boolean;
  reviews: number;
  gold: { passed: number; seen: number };
  /** Whether this reviewer's votes count. */
  counts: boolean;
}[];

/** POST /api/curate/reviews/:id/revert and POST /api/curate/reviewers/:id/revert, with no body. */
export interface RevertReply {
  reverted: number;
}

/** GET /api/curate/settings, and PUT for admins. */
export interface Settings {
  /** How many agreeing reviews decide a case, from 1 to 5. */
  reviewsNeeded: number;
}
