/** Every property's names and datatype, fetched in one query and kept in D1. */
import { max, sql } from 'drizzle-orm';
import { drizzle } from 'drizzle-orm/d1';
import { idOfBinding } from '../../core/answer/cells.ts';
import type { Solution } from '../../core/answer/cells.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printSparql } from '../../core/query/print.ts';
import type { Bindings } from '../env.ts';
import { GraphError } from '../graph/error.ts';
import type { Described } from './api.ts';
import { DAY } from './cache.ts';
import { queryWikidata } from './client.ts';
import { deadlineOf } from './settings.ts';
import { properties } from './schema.ts';

const ROWS_PER_STATEMENT = 1000;
const RETRY_MS = 60_000;

const term = (predicate: string, name: string, language: string): string =>
  `OPTIONAL { ?property ${predicate} ?${name} FILTER(LANG(?${name}) = "${language}") }`;

// QLever refuses `SAMPLE(?x) AS ?x`. Aliases are joined, as a row for each would treble the reply.
const QUERY = `
  SELECT ?property ?type (SAMPLE(?en) AS ?label) (SAMPLE(?mul) AS ?mulLabel) (SAMPLE(?about) AS ?description)
    (GROUP_CONCAT(DISTINCT COALESCE(STR(?alias), ""); SEPARATOR="\\n") AS ?aliases)
  WHERE {
    ?property wikibase:propertyType ?type
    ${term('rdfs:label', 'en', 'en')} ${term('rdfs:label', 'mul', 'mul')}
    ${term('schema:description', 'about', 'en')} ${term('skos:altLabel', 'alias', 'en')}
  } GROUP BY ?property ?type`;

type Row = [id: string, names: string[], description: string | null, datatype: string];

function rowOf({ property, type, label, mulLabel, description, aliases }: Solution): Row[] {
  const id = idOfBinding(property);
  const names = [label?.value, mulLabel?.value, ...(aliases?.value.split('\n') ?? [])];
  const distinct = [...new Set(names.flatMap((name) => name || []))];
  if (!id || !type || distinct.length === 0) return [];
  // `wikibase:WikibaseItem` in RDF is `wikibase-item` in JSON.
  const datatype = type.value
    .replace(/.*#/, '')
    .replace(/\B[A-Z]/g, '-$&')
    .toLowerCase();
  return [[id, distinct, description?.value ?? null, datatype]];
}

async function lastFetched({ CACHE }: Bindings): Promise<number> {
  const [row] = await drizzle(CACHE)
    .select({ at: max(properties.fetched) })
    .from(properties);
  return row?.at ?? 0;
}

let nextTry = 0;

/** Does nothing if the names are under a day old. A failure leaves the old ones. */
export async function refreshProperties(env: Bindings, deadlineMs: number): Promise<void> {
  if ((await lastFetched(env)) > Date.now() - DAY) return;
  nextTry = Date.now() + deadlineMs + RETRY_MS;
  const rows = (await queryWikidata(env, printSparql(parseQuery(QUERY)), deadlineMs)).solutions.flatMap(
    rowOf,
  );
  if (rows.length === 0) throw new GraphError(502, 'Wikidata’s query service listed no properties.');
  const replace = env.CACHE.prepare(
    'REPLACE INTO properties SELECT value ->> 0, value -> 1, value ->> 2, value ->> 3, ? FROM json_each(?)',
  );
  const statements = [];
  for (let at = 0; at < rows.length; at += ROWS_PER_STATEMENT) {
    statements.push(replace.bind(Date.now(), JSON.stringify(rows.slice(at, at + ROWS_PER_STATEMENT))));
  }
  await env.CACHE.batch(statements);
}

let held = { fetched: 0, byId: new Map<string, Described>() };

/** The same map until the names are refreshed, by this isolate or another. */
export async function storedProperties(env: Bindings): Promise<Map<string, Described>> {
  const fetched = await lastFetched(env);
  if (fetched === held.fetched) return held.byId;
  const { id, names, description, datatype } = properties;
  const rows = await drizzle(env.CACHE).values<[string, string, string | null, string]>(
    sql`SELECT ${id}, ${names}, ${description}, ${datatype} FROM ${properties}`,
  );
  const byId = new Map(
    rows.map(([id, json, description, datatype]) => {
      const names = JSON.parse(json) as string[];
      return [id, { label: names[0]!, names, description, datatype }];
    }),
  );
  if (fetched !== held.fetched) held = { fetched, byId };
  return held.byId;
}

export const logFailure = ({ message }: Error): void =>
  console.error(`Property names were not fetched, and will be tried again. ${message}`);

/** For a new deployment, before its first cron. After a failure, questions go on without for a while. */
export async function fetchFirstProperties(env: Bindings): Promise<void> {
  if (Date.now() < nextTry) return;
  await refreshProperties(env, deadlineOf(env)).catch(logFailure);
}
