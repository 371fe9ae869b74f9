/** A small Wikidata for the stand-in: the starter graph, and what only "Wikidata" knows. */
import { appendFileSync, globSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { embeddedEndpoint } from '../../cli/graph/endpoint.ts';
import { importGraph } from '../../cli/graph/store.ts';
import { starterEntities } from '../../data/starter/index.ts';
import { amount, date, entity, link, snak, statement } from '../graph/fixtures.ts';
import { propertyTriples, readEntities } from './names.ts';
import { startStandIn } from './stand-in.ts';

const fact = (property, value, rank) => statement(snak(property, value), rank);
const described = (value, item) => ({ ...item, descriptions: { en: { value } } });
const person = (id, name, ...facts) =>
  described('writer', entity(id, name, fact('P31', link('Q5')), ...facts));
const peak = (id, name, height) => entity(id, name, fact('P31', link('Q900030')), fact('P2044', height));

/** The starter graph's Hamlet has been merged into this one. */
export const NEW_HAMLET = 'Q900020';

const ADDED = [
  described(
    'chemical element with atomic number 80',
    entity('Q900001', 'mercury', fact('P1086', amount('+80'))),
  ),
  entity('Q900010', 'Velmora'),
  entity('Q900011', 'Oldhaven'),
  person(
    'Q900012',
    'Ines Talverro',
    fact('P19', link('Q900010'), 'preferred'),
    fact('P19', link('Q900011'), 'deprecated'),
  ),
  person('Q900013', 'Orsolo Brandt', fact('P19', 'somevalue'), fact('P569', date('-0063-00-00', 9))),
  person('Q900014', 'Maren Okkels', fact('P19', link('Q900011')), fact('P19', link('Q900010'), 'preferred')),
  entity('Q900030', 'crag'),
  peak('Q900031', 'Footcrag', amount('+9000', 'Q3710')),
  peak('Q900032', 'Metrecrag', amount('+4000', 'Q11573')),
  { ...entity('P900040', 'favourite crag'), datatype: 'wikibase-item' },
];

function entities() {
  const starter = starterEntities().filter(
    ({ claims }) => claims.P1086?.[0].mainsnak.datavalue.value.amount !== '+80',
  );
  const hamlet = starter.find(({ labels }) => labels.en?.value === 'Hamlet');
  const mistral = starter.find(({ id }) => id === 'Q80871');
  // The starter graph says Vicuña.
  mistral.claims.P19 = [fact('P19', link('Q900011'))];
  const redirects = { [hamlet.id]: NEW_HAMLET };
  Object.assign(hamlet, { id: NEW_HAMLET, labels: { en: { value: 'The Danish Prince' } }, aliases: {} });
  return { all: [...starter, ...ADDED], redirects };
}

export async function startWikidata() {
  const folder = mkdtempSync(join(tmpdir(), 'quiddity-'));
  const { all, redirects } = entities();
  const graph = await importGraph(folder, all, () => {});
  const named = readEntities(graph.lexiconFile);
  appendFileSync(graph.triplesFile, propertyTriples(named));
  const engine = embeddedEndpoint(graph.triplesFile);
  await engine.ready();
  const run = (query) => engine.fetch(new Request(`http://graph.local/?${new URLSearchParams({ query })}`));
  const standIn = await startStandIn(named, run, { redirects, mulOnly: ['Q900010'] });
  const stop = standIn.close;
  return Object.assign(standIn, {
    /** How many requests of each kind came since the last count. */
    count: () =>
      Object.fromEntries(
        Object.entries(Object.groupBy(standIn.calls.splice(0), ({ kind }) => kind)).map(([kind, calls]) => [
          kind,
          calls.length,
        ]),
      ),
    async close() {
      stop();
      await engine.close();
      rmSync(folder, { recursive: true, force: true });
    },
  });
}

/** Runs a statement on a state folder's cache. */
export function inCache(state, statement) {
  for (const file of globSync(join(state, 'storage/d1/*/*.sqlite'))) {
    using database = new DatabaseSync(file, { timeout: 5000 });
    if (database.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'replies'").get())
      return database.prepare(statement).all();
  }
  throw new Error('The state has no cache.');
}
