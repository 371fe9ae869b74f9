/** An entity as the part of Wikidata's RDF that answering needs. */
import { UNKNOWN_VALUE_PREFIX, type Prefix } from '../wikidata.ts';
import type { DumpEntity, Snak, Statement } from './entity.ts';
import { iri, prefixed, tagged, triple } from './ntriples.ts';
import { qualifiersOf, snaksOf, statementsOf } from './statements.ts';
import { DAY_PRECISION } from './time.ts';
import { inStandardUnit } from './units.ts';
import { quantityNode, simpleValue, timeNode, type ValueNode } from './values.ts';

const TYPE = prefixed('rdf', 'type');
const RANKS = { preferred: 'PreferredRank', normal: 'NormalRank', deprecated: 'DeprecatedRank' };

/** `name` tells this snak's unknown value from every other. */
function* simpleTriples(subject: string, prefix: Prefix, snak: Snak, name: string): Generator<string> {
  if (snak.snaktype === 'novalue') {
    yield triple(subject, TYPE, prefixed('wdno', snak.property));
    return;
  }
  const value = snak.snaktype === 'somevalue' ? iri(UNKNOWN_VALUE_PREFIX + name) : simpleValue(snak);
  if (value) yield triple(subject, prefixed(prefix, snak.property), value);
}

function* nodeTriples(subject: string, predicate: string, { node, facts }: ValueNode): Generator<string> {
  yield triple(subject, predicate, node);
  for (const [name, object] of Object.entries(facts)) yield triple(node, prefixed('wikibase', name), object);
}

function* fullTriples(subject: string, prefix: 'ps' | 'pq', snak: Snak, name: string): Generator<string> {
  const { property, datavalue } = snak;
  yield* simpleTriples(subject, prefix, snak, name);
  if (datavalue?.type === 'time') {
    yield* nodeTriples(subject, prefixed(`${prefix}v`, property), timeNode(datavalue.value));
  } else if (datavalue?.type === 'quantity') {
    yield* nodeTriples(subject, prefixed(`${prefix}v`, property), quantityNode(datavalue.value));
    const normalized = inStandardUnit(datavalue.value);
    if (normalized) yield* nodeTriples(subject, prefixed(`${prefix}n`, property), quantityNode(normalized));
  }
}

function saysMoreThanItsValue(statement: Statement): boolean {
  const { datavalue } = statement.mainsnak;
  return (
    statement.rank !== 'normal' ||
    qualifiersOf(statement).length > 0 ||
    (datavalue?.type === 'quantity' && datavalue.value.unit !== '1') ||
    (datavalue?.type === 'time' && datavalue.value.precision < DAY_PRECISION)
  );
}

function* statementTriples(subject: string, statement: Statement, name: string, isBest: boolean) {
  const { mainsnak, rank } = statement;
  if (isBest) yield* simpleTriples(subject, 'wdt', mainsnak, name);
  if (isBest && !saysMoreThanItsValue(statement)) return;
  const node = prefixed('wd', `statement/${name}`);
  yield triple(subject, prefixed('p', mainsnak.property), node);
  yield triple(node, prefixed('wikibase', 'rank'), prefixed('wikibase', RANKS[rank]));
  if (isBest) yield triple(node, TYPE, prefixed('wikibase', 'BestRank'));
  yield* fullTriples(node, 'ps', mainsnak, name);
  for (const [at, qualifier] of qualifiersOf(statement).entries()) {
    yield* fullTriples(node, 'pq', qualifier, `${name}.${at}`);
  }
}

function* allTriples({ id, labels, claims = {} }: DumpEntity): Generator<string> {
  const subject = prefixed('wd', id);
  for (const language of ['en', 'mul']) {
    const label = labels?.[language];
    if (label) yield triple(subject, prefixed('rdfs', 'label'), tagged(label.value, language));
  }
  for (const statements of Object.values(claims)) {
    const bestRank = statements.some(({ rank }) => rank === 'preferred') ? 'preferred' : 'normal';
    for (const [at, statement] of statements.entries()) {
      const name = statement.id?.replace(/[^\w-]/g, '-') || `${id}-${statement.mainsnak.property}-${at}`;
      yield* statementTriples(subject, statement, name, statement.rank === bestRank);
    }
  }
}

/** Lines of N-Triples, each with its line break. */
export const entityTriples = (entity: DumpEntity): string[] => [...new Set(allTriples(entity))];

/** How many values `entityTriples` must leave out. */
export const countBrokenValues = (entity: DumpEntity): number =>
  statementsOf(entity)
    .flatMap(snaksOf)
    .filter((snak) => snak.snaktype === 'value' && !simpleValue(snak)).length;
