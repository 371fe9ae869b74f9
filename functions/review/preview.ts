/** What an annotation's query says, looks like and finds. */
import { columnNames, describeQuery } from '../../core/answer/describe.ts';
import { diagramOf } from '../../core/answer/diagram.ts';
import { MAX_ROWS } from '../../core/answer/guards.ts';
import { idsIn } from '../../core/answer/labels.ts';
import { unitAfter } from '../../core/answer/typed-units.ts';
import { readQuestion } from '../../core/model/input.ts';
import { printSparql, printTerm } from '../../core/query/print.ts';
import type { Query } from '../../core/query/tree.ts';
import { faultsOf, queryOf, refuseFaults, spansOf } from '../../core/review/annotation.ts';
import type { Annotation } from '../../core/review/annotation.ts';
import type { Preview } from '../../core/review/api.ts';
import type { Bindings } from '../env.ts';
import { GraphError, graphOf } from '../graph/sparql.ts';
import type { Graph } from '../graph/endpoints.ts';
import { lexiconOf } from '../lexicon/live.ts';
import { execute } from '../pipeline/execute.ts';

const REMOTE_DEADLINE_MS = 5000;
/** The embedded graph stops a preview sooner by itself, but may first have to load a copy. */
const EMBEDDED_DEADLINE_MS = 40_000;

/** One deadline covers all of a preview's queries. The embedded graph runs them apart from questions. */
function previewGraph(env: Bindings, reviewer: string): Graph {
  const url = env.GRAPH
    ? `${env.SPARQL_URL}?${new URLSearchParams({ previewer: reviewer })}`
    : env.SPARQL_URL;
  const graph = graphOf({ ...env, SPARQL_URL: url });
  const deadline = Date.now() + (env.GRAPH ? EMBEDDED_DEADLINE_MS : REMOTE_DEADLINE_MS);
  return { ...graph, query: (sparql) => graph.query(sparql, Math.max(1, deadline - Date.now())) };
}

function unitsOf(annotation: Annotation): Map<string, string> {
  const [question, spans] = [readQuestion(annotation.question), spansOf(annotation)];
  return new Map(
    annotation.slots.flatMap(({ slot, value }) => {
      const span = spans.get(slot);
      const unit = span && value?.kind === 'literal' && value.datatype && unitAfter(question, span);
      return unit ? [[value.value, unit]] : [];
    }),
  );
}

/** The guards limit only plain lists, and a reviewer can also write a count for each group. */
const bounded = (query: Query): Query =>
  query.form === 'select' && (query.limit ?? Infinity) > MAX_ROWS ? { ...query, limit: MAX_ROWS + 1 } : query;

export async function preview(env: Bindings, reviewer: string, annotation: Annotation): Promise<Preview> {
  refuseFaults(faultsOf(annotation).filter(({ layer }) => layer === 'template' || layer === 'entities'));
  const [query, lexicon] = [queryOf(annotation), lexiconOf(env)];
  const entries = await lexicon.entries(idsIn(query));
  const slots = new Map(annotation.slots.map(({ slot, value }) => [printTerm(value!), slot]));
  const shown = {
    reading: describeQuery(query, entries),
    sparql: printSparql(query),
    diagram: diagramOf(query, slots, entries),
    labels: Object.fromEntries(entries),
  };
  try {
    const outcome = await execute(previewGraph(env, reviewer), lexicon, bounded(query), unitsOf(annotation));
    return { ...shown, answer: { ...outcome, columns: columnNames(query, entries) }, failure: null };
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    return { ...shown, answer: null, failure: error.message };
  }
}
