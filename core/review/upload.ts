/** Loads files into the review database. The page and the command both go through here. */
import type { Finding } from '../dataset/case.ts';

export interface UploadFile {
  name: string;
  bytes: Uint8Array;
}

export interface UploadOptions {
  split?: 'train' | 'test';
  licence?: string;
  /** Sends JSON to a path of the server and gives its reply, or throws. */
  post(path: string, body: unknown): Promise<unknown>;
  onProgress(stage: 'cleaning' | 'saving' | 'predicting', done: number, total: number): void;
}

export interface UploadReport {
  added: number;
  /** Cases that were there already. */
  known: number;
  /** Rows that were dropped, repaired or merged, by position. */
  findings: Finding[];
}

/** Throws an InputError for a file that cannot be read. With no files, it only resumes the model's work. */
export type UploadFiles = (files: UploadFile[], options: UploadOptions) => Promise<UploadReport>;
