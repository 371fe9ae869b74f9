/**
 * The contract of downloads and exports. Errors are problem+json, and times are ISO 8601.
 *
 *   GET    /api/datasets?before=VERSION                   → Catalogue
 *   GET    /api/datasets/:version/:path                   → a file; `latest` is a version too
 *   POST   /api/exports                                   → RunStarted   (admins, as all below)
 *   GET    /api/exports/runs/:id                          → Run
 *   DELETE /api/exports/versions/:version                 → 204
 *   GET    /api/exports/cases/:id                         → Withdrawal
 *   PUT    /api/exports/cases/:id          Withdrawal     → Withdrawal
 */
import type { Split } from '../dataset/case.ts';
import type { Shape } from '../review/api.ts';

export const MANIFEST = 'manifest.json';
export const NIGHTLY_HOUR_UTC = 3;
export const NIGHTLY_CRON = `0 ${NIGHTLY_HOUR_UTC} * * *`;

export const downloadPath = (version: string, path: string): string => `/api/datasets/${version}/${path}`;

export interface ListedFile {
  path: string;
  bytes: number;
  sha256: string;
}

/** A case that is in another split is `moved`, whatever else changed. */
export type Change = 'added' | 'removed' | 'changed' | 'moved';

export interface PreviewRow {
  question: string;
  query: string;
  source: string;
  split: Split;
  /** How many accepted it: 0 if it stands as imported. */
  reviewers: number;
}

export interface Manifest {
  name: 'quiddity';
  /** The UTC date, with `.2`, `.3`… for later versions of that day. */
  version: string;
  createdAt: string;
  /** The version that `changes` counts from. */
  previous: string | null;
  cases: number;
  /** Of them, how many reviewers accepted. */
  accepted: number;
  splits: Record<Split, number>;
  shapes: Partial<Record<Shape, number>>;
  sources: { name: string; licence: string | null; cases: number }[];
  changes: Record<Change, number>;
  preview: PreviewRow[];
  /** All but the manifest itself. */
  files: ListedFile[];
}

export interface Version extends Pick<Manifest, 'version' | 'createdAt' | 'cases' | 'splits' | 'changes'> {
  bytes: number;
  withdrawn: boolean;
}

export interface Catalogue {
  latest: string | null;
  /** Newest first. */
  versions: Version[];
  /** The `before` of the next page. */
  next: string | null;
  /** The stage of the export that is running. */
  running: string | null;
  /** Why the last export made no version, until one succeeds. */
  failure: string | null;
}

export type RunStatus = 'running' | 'published' | 'unchanged' | 'failed';

export interface Run {
  id: number;
  status: RunStatus;
  stage: string;
  /** What it published or found unchanged. Null if there was nothing to export. */
  version: string | null;
  error: string | null;
}

export interface RunStarted {
  id: number;
  /** Another export was running: `id` is that one's, and its snapshot may be older. */
  joined: boolean;
}

export interface Withdrawal {
  withdrawn: boolean;
}
