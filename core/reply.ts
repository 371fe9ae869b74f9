/** What `/api/ask` and `/api/health` return. reply-schemas.ts describes each field. */
import type { z } from 'zod';
import type * as schemas from './reply-schemas.ts';

export const MAX_QUESTION_LENGTH = 500;
export const MAX_PINS = 5;

export interface AskRequest {
  question: string;
  execute: boolean;
  /** The id of a reading to use in place of the best one. */
  pick?: string;
  /** Entities that the question's names must mean. */
  pin?: string[];
  /** Whether a query that reviewers accepted may answer. What measures the models leaves it out. */
  reviewed?: boolean;
}

export type GraphKind = z.infer<typeof schemas.GraphKind>;
export type Cell = z.infer<typeof schemas.Cell>;
export type FilledSlot = z.infer<typeof schemas.FilledSlot>;
export type Diagram = z.infer<typeof schemas.Diagram>;
export type Alternative = z.infer<typeof schemas.Alternative>;
export type Reply = z.infer<typeof schemas.Reply>;
export type Problem = z.infer<typeof schemas.Problem>;
export type Health = z.infer<typeof schemas.Health>;
