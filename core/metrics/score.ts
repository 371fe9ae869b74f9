import { looseKey } from '../query/key.ts';
import type { Query } from '../query/tree.ts';
import type { SlotMention } from '../dataset/case.ts';

/** A gold annotation or a prediction. A prediction may have spans and no query. */
export interface Annotation {
  query?: Query;
  mentions: Omit<SlotMention, 'label'>[];
}

/** Exact match alone, for callers that need no other measure. */
export const isExactMatch = ({ gold, predicted }: { gold: Annotation; predicted: Annotation }): boolean =>
  gold.query !== undefined &&
  predicted.query !== undefined &&
  looseKey(gold.query) === looseKey(predicted.query);
