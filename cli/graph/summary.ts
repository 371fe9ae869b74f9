import { formatCount } from '../progress.ts';
import { MAX_EMBEDDED_TRIPLES, type StoredGraph } from './store.ts';

/** What to tell the user about a graph that is not `embeddable`. */
export const servingAdvice = ({ triplesFile }: StoredGraph): string =>
  `The embedded graph holds at most ${formatCount(MAX_EMBEDDED_TRIPLES)} triples, so this one needs a SPARQL server.
With Oxigraph's (pip install oxigraph):
  oxigraph load --lenient --location wikidata-store --file ${JSON.stringify(triplesFile)}
  oxigraph serve-read-only --location wikidata-store
  quiddity serve --sparql http://localhost:7878/query`;

export function importSummary(graph: StoredGraph): string {
  const { entities, names, triples, repeatedEntities, brokenValues } = graph.counts;
  return [
    `Imported ${formatCount(entities)} entities: ${formatCount(names)} names and ${formatCount(triples)} triples.`,
    repeatedEntities > 0 &&
      `Repeated entities, of which the first copy was kept: ${formatCount(repeatedEntities)}.`,
    brokenValues > 0 && `Malformed values, which were left out: ${formatCount(brokenValues)}.`,
    graph.embeddable ? 'A running server switches to this graph by itself.' : servingAdvice(graph),
  ]
    .filter(Boolean)
    .join('\n');
}
