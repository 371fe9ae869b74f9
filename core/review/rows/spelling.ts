import { strictKey } from '../../query/key.ts';
import { filledQuery, withQuery } from './draft.ts';
import type { Draft } from './draft.ts';
import { rowsOf } from './read.ts';
import { queryOf } from './write.ts';

function respelled(draft: Draft): Draft {
  const rows = rowsOf(draft.template);
  return rows ? withQuery(draft, queryOf(rows)) : draft;
}

/** Equal for drafts that show the same rows with the same values. */
export const rowsKey = (draft: Draft): string => strictKey(filledQuery(respelled(draft)));

/**
 * Reviewers who see the same rows must agree, whichever way they got there. So a changed query takes the spelling
 * of rows, and one that is back where it started takes the spelling that it had.
 */
export const inSharedSpelling = (draft: Draft, start: Draft): Draft =>
  rowsKey(draft) === rowsKey(start) && start.slots.every(({ value }) => value)
    ? withQuery(draft, filledQuery(start))
    : respelled(draft);
