import { inJoinOrder } from '../../core/answer/join-order.ts';
import { printSparql } from '../../core/query/print.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Graph } from '../graph/endpoints.ts';

/** The query as it runs fastest on this graph. */
export const sparqlFor = ({ kind }: Graph, query: Query): string =>
  printSparql(kind === 'wikidata' ? query : inJoinOrder(query));
