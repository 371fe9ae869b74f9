import { booleanCell, cellOf, idsInSolutions } from '../../core/answer/cells.ts';
import { countedVariable } from '../../core/answer/conditions.ts';
import { executableQuery, rowLimit } from '../../core/answer/guards.ts';
import type { TypedUnits } from '../../core/answer/guards.ts';
import { idsIn } from '../../core/answer/labels.ts';
import { withoutLabelColumns } from '../../core/query/labels.ts';
import { printSparql } from '../../core/query/print.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Cell, Reply } from '../../core/reply.ts';
import type { Graph } from '../graph/sparql.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { knownInstead } from './known.ts';

type Outcome = Pick<Reply, 'status' | 'text' | 'rows' | 'truncated' | 'notes' | 'known' | 'executed'>;

const MAX_ROWS_IN_TEXT = 10;

export const GRAPH_NAMES = {
  starter: 'the starter graph',
  imported: 'the imported graph',
  wikidata: 'Wikidata',
};

function summary(rows: Cell[][], truncated: boolean): string {
  const shown = rows.slice(0, MAX_ROWS_IN_TEXT).map((row) => row.map(({ label }) => label).join(', '));
  const more = rows.length - shown.length;
  const rest = truncated ? ' and more' : more > 0 ? ` and ${more} more` : '';
  return shown.join(rows[0]!.length > 1 ? '; ' : ', ') + rest;
}

/** A partial graph's "no" counts only if it holds the values and they fail the comparison. */
async function isRealNo(graph: Graph, query: Query, executed: Query): Promise<boolean> {
  if (graph.kind === 'wikidata') return true;
  if (!query.where.some(({ kind }) => kind === 'filter')) return false;
  // A value in no known unit cannot be compared with one that has a unit.
  const where = executed.where.flatMap((node) =>
    node.kind === 'filter' ? [] : node.kind === 'optional' ? node.patterns : [node],
  );
  return (await graph.query(printSparql({ ...executed, where }))).boolean === true;
}

export async function execute(
  graph: Graph,
  lexicon: Lexicon,
  query: Query,
  units: TypedUnits,
): Promise<Outcome> {
  const entries = await lexicon.entries(idsIn(query));
  const executable = executableQuery(query, units, entries);
  const executed = printSparql(executable);
  const results = await graph.query(executed);
  const isPartial = graph.kind !== 'wikidata';
  const isCount = countedVariable(query) !== undefined;
  const truncated = results.solutions.length > rowLimit(query);

  let rows: Cell[][];
  if (query.form === 'ask') {
    rows =
      results.boolean || (await isRealNo(graph, query, executable))
        ? [[booleanCell(results.boolean === true)]]
        : [];
  } else {
    const solutions = results.solutions.slice(0, rowLimit(query));
    const ids = idsInSolutions(solutions);
    const labels = ids.length > 0 ? await lexicon.entries(ids) : entries;
    const names = withoutLabelColumns(query).columns.map(({ variable }) => variable.name);
    rows = solutions.map((solution) => names.map((name) => cellOf(solution, name, labels)));
    if (isCount && isPartial && rows[0]?.[0]?.value === '0') rows = [];
    // Engines return an unordered list in any order, and the same question should get the same answer.
    const order = (row: Cell[]): string =>
      row.map(({ type, value, label }) => (type === 'date' ? value : label)).join('\n');
    if (query.orderBy.length === 0)
      rows.sort((a, b) => order(a).localeCompare(order(b), 'en', { numeric: true }));
  }

  const name = GRAPH_NAMES[graph.kind];
  if (rows.length === 0) {
    const text = isPartial
      ? `That is not in ${name}, which holds only part of Wikidata.`
      : 'Wikidata has no answer to that.';
    const known = isPartial ? await knownInstead(graph, lexicon, query, entries) : [];
    return { status: 'empty', text, rows, truncated: false, notes: [], known, executed };
  }
  const covers = isPartial && (isCount || query.orderBy.length > 0);
  const notes = covers
    ? [`This ${isCount ? 'count' : 'ranking'} covers only ${name}, not all of Wikidata.`]
    : [];
  return { status: 'answered', text: summary(rows, truncated), rows, truncated, notes, known: [], executed };
}
