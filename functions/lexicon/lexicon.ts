import { sql } from 'drizzle-orm';
import type { SQL } from 'drizzle-orm';
import type { BaseSQLiteDatabase } from 'drizzle-orm/sqlite-core';
import type { NameMatch } from '../../core/model/link-features.ts';
import type { Entry } from '../../core/answer/labels.ts';
import type { GraphError } from '../graph/error.ts';
import { entities, names } from './schema.ts';

const MATCHES_PER_SEARCH = 8;

export interface Lexicon {
  /** The best-known matches of each full-text search. */
  search(searches: string[]): Promise<NameMatch[][]>;
  entries(ids: string[]): Promise<Map<string, Entry>>;
  /** Label first. */
  names(ids: string[]): Promise<Map<string, string[]>>;
  propertyNames(): Promise<Map<string, string[]>>;
  /** Present when Wikidata itself stands behind the lexicon. `propertyNames` then gives one map until they change. */
  live?: {
    /** Adds Wikidata's matches for each text to those that `search` gave, and ranks them all anew. */
    widen(
      texts: string[],
      matches: NameMatch[][],
      options?: { isBeingTyped?: boolean },
    ): Promise<NameMatch[][]>;
    /** Why some look-up had only the lexicon to go by. */
    outage(): GraphError | undefined;
    /** Fetches the property names if there are none yet. It is the one call here that uses SPARQL. */
    prepare(): Promise<void>;
  };
}

/**
 * Each method is one round trip. Lists go in as one JSON parameter, since D1 takes only 100 parameters,
 * and come back as one JSON value, since D1's cost grows with the rows.
 */
export function lexiconIn(database: BaseSQLiteDatabase<'async', unknown>): Lexicon {
  async function rows<Row>(row: SQL, from: SQL): Promise<Row[]> {
    const [[json]] = (await database.values(sql`SELECT json_group_array(${row}) FROM ${from}`)) as [[string]];
    return JSON.parse(json) as Row[];
  }

  async function namesWhere(condition: SQL): Promise<Map<string, string[]>> {
    const grouped = sql`(
      SELECT json_array(${names.entity}, json_group_array(${names.name} ORDER BY ${names.id})) AS row
      FROM ${names} WHERE ${condition} GROUP BY ${names.entity})`;
    return new Map(await rows<[string, string[]]>(sql`json(row)`, grouped));
  }

  return {
    async search(searches) {
      // SQLite plans a statement again at each run if its LIMIT is a parameter.
      const found = await rows<[number, number, string, string, string, string | null]>(
        sql`json_array(
          search.key, ${names.id}, ${names.entity}, ${names.name}, ${entities.label}, ${entities.description}
        )`,
        sql`json_each(${JSON.stringify(searches)}) AS search
        CROSS JOIN ${names} ON ${names.id} IN (
          SELECT rowid FROM name_index WHERE name_index MATCH search.value ORDER BY rowid LIMIT ${sql.raw(`${MATCHES_PER_SEARCH}`)}
        )
        CROSS JOIN ${entities} ON ${entities.id} = ${names.entity}`,
      );
      const matches = searches.map((): NameMatch[] => []);
      for (const [search, rank, id, name, label, description] of found) {
        matches[search]!.push({ id, name, label, description, rank });
      }
      return matches;
    },

    async entries(ids) {
      const found = await rows<[string, string, string | null, string | null]>(
        sql`json_array(${entities.id}, ${entities.label}, ${entities.description}, ${entities.datatype})`,
        sql`${entities} WHERE ${entities.id} IN (SELECT value FROM json_each(${JSON.stringify(ids)}))`,
      );
      return new Map(
        found.map(([id, label, description, datatype]) => [id, { label, description, datatype }]),
      );
    },

    names: (ids) => namesWhere(sql`${names.entity} IN (SELECT value FROM json_each(${JSON.stringify(ids)}))`),

    propertyNames: () => namesWhere(sql`${names.entity} >= 'P' AND ${names.entity} < 'Q'`),
  };
}
