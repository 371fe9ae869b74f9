import { Store } from 'oxigraph';
import { lexiconEntry } from '../../core/dump/lexicon-entry.ts';
import { entityTriples } from '../../core/dump/rdf.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { execute } from '../../functions/pipeline/execute.ts';

/** Runs queries as the pipeline does, on Oxigraph holding these entities. */
export function graphOf(entities, kind = 'starter') {
  const store = new Store();
  store.load(entities.flatMap(entityTriples).join(''), { format: 'application/n-triples' });
  const entries = new Map(
    entities.map(lexiconEntry).map((each) => [each.id, { ...each, label: each.names[0] }]),
  );
  async function query(sparql) {
    const { boolean, results } = JSON.parse(store.query(sparql, { results_format: 'json' }));
    return { boolean, solutions: results?.bindings ?? [] };
  }
  const run = (sparql, units = new Map()) =>
    execute({ kind, query }, { entries: async () => entries }, parseQuery(sparql), units);
  return { entries, query, run };
}
