import { booleanCell, cellOf, idsInSolutions, precisionVariable } from '../../core/answer/cells.ts';
import type { Solution } from '../../core/answer/cells.ts';
import type { TypedUnits } from '../../core/answer/common-units.ts';
import { countedVariable } from '../../core/answer/conditions.ts';
import { forEmbeddedGraph } from '../../core/answer/embedded.ts';
import { datesOfAge, executableQuery, rowLimit } from '../../core/answer/guards.ts';
import { idsIn } from '../../core/answer/labels.ts';
import type { Entries } from '../../core/answer/labels.ts';
import { groundsForNo, groundsForNot, limitsOf } from '../../core/answer/premises.ts';
import { DAY_PRECISION } from '../../core/dump/time.ts';
import { withoutLabelColumns } from '../../core/query/labels.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Cell, Reply } from '../../core/reply.ts';
import { isPropertyId } from '../../core/wikidata.ts';
import type { Graph } from '../graph/endpoints.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { knownInstead } from './known.ts';
import { sparqlFor } from './sparql-for.ts';

type Outcome = Pick<Reply, 'status' | 'text' | 'rows' | 'truncated' | 'notes' | 'known' | 'executed'>;

const MAX_ROWS_IN_TEXT = 10;
const COLLATOR = new Intl.Collator('en', { numeric: true });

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

const holds = async (graph: Graph, grounds: Query | boolean): Promise<boolean> =>
  typeof grounds === 'boolean' ? grounds : (await graph.query(sparqlFor(graph, grounds))).boolean === true;

const hasCoarseDate = (query: Query, solutions: Solution[]): boolean =>
  datesOfAge(query).some(({ name }) =>
    solutions.some((solution) => Number(solution[precisionVariable(name)]?.value) < DAY_PRECISION),
  );

/** `known` spares a trip to the lexicon for items. Its properties may lack their datatypes. */
export async function execute(
  graph: Graph,
  lexicon: Lexicon,
  query: Query,
  units: TypedUnits,
  known: Entries = new Map(),
): Promise<Outcome> {
  const wanted = idsIn(query).filter((id) => isPropertyId(id) || !known.has(id));
  const entries = new Map([...known, ...(await lexicon.entries(wanted))]);
  const isPartial = graph.kind !== 'wikidata';
  const executable = executableQuery(isPartial ? forEmbeddedGraph(query, entries) : query, units, entries);
  const executed = sparqlFor(graph, executable);
  const results = await graph.query(executed);
  const isCount = countedVariable(query) !== undefined;
  const truncated = results.solutions.length > rowLimit(query);

  let rows: Cell[][];
  if (query.form === 'ask') {
    rows =
      results.boolean || (await holds(graph, groundsForNo(query, executable, isPartial)))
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
    if (query.orderBy.length === 0) rows.sort((a, b) => COLLATOR.compare(order(a), order(b)));
  }
  const restsOnAbsence = isPartial && rows.length > 0 && results.boolean !== false;
  if (restsOnAbsence && !(await holds(graph, groundsForNot(query) ?? true))) rows = [];

  const name = GRAPH_NAMES[graph.kind];
  if (rows.length === 0) {
    const text = isPartial
      ? `That is not in ${name}, which holds only part of Wikidata.`
      : 'Wikidata has no answer to that.';
    const instead = isPartial ? await knownInstead(graph, lexicon, query, entries) : [];
    return { status: 'empty', text, rows, truncated: false, notes: [], known: instead, executed };
  }
  const notes = [
    ...(isPartial && results.boolean !== false ? limitsOf(query, name) : []),
    ...(hasCoarseDate(query, results.solutions)
      ? ['A date is not known to the day, so the age may be off.']
      : []),
  ];
  return { status: 'answered', text: summary(rows, truncated), rows, truncated, notes, known: [], executed };
}
