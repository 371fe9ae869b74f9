/** The stand-in's entities and its two searches. They forgive only what Wikidata's do: case, accents and `word~1`. */
import { DatabaseSync } from 'node:sqlite';
import { distance } from 'fastest-levenshtein';
import { prefixed, tagged, triple } from '../../core/dump/ntriples.ts';

export interface Named {
  id: string;
  /** Label first. */
  names: string[];
  description: string | null;
  datatype: string | null;
}

/** The cautious setting of a fuzzy search: a word's first letters must be right. */
const FIXED_LETTERS = 2;

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().trim();
const wordsIn = (text: string): string[] => folded(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Best-known first. */
export function readEntities(lexiconFile: string): Named[] {
  using database = new DatabaseSync(lexiconFile, { readOnly: true });
  const query = `
    SELECT entity AS id, json_group_array(name ORDER BY names.id) AS names, description, datatype
    FROM names JOIN entities ON entities.id = entity GROUP BY entity ORDER BY min(names.id)`;
  const rows = database.prepare(query).all() as unknown as (Omit<Named, 'names'> & { names: string })[];
  return rows.map((row) => ({ ...row, names: JSON.parse(row.names) as string[] }));
}

/** What Wikidata's RDF says of properties, and an import leaves out. */
export const propertyTriples = (entities: Named[]): string =>
  entities
    .flatMap(({ id, names, description, datatype }) => {
      if (!datatype) return [];
      const about = (predicate: string, value: string) => triple(prefixed('wd', id), predicate, value);
      const type = datatype.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
      return [
        about(prefixed('wikibase', 'propertyType'), prefixed('wikibase', type)),
        ...names.slice(1).map((name) => about(prefixed('skos', 'altLabel'), tagged(name, 'en'))),
        ...(description ? [about(prefixed('schema', 'description'), tagged(description, 'en'))] : []),
      ];
    })
    .join('');

export function searchesOver(entities: Named[]) {
  const items = entities.filter(({ id }) => id.startsWith('Q'));
  const byStart = Map.groupBy(
    items.flatMap((item) => item.names.map((name) => ({ item, name, key: folded(name) }))),
    ({ key }) => key[0],
  );
  const holders = new Map<string, number[]>();
  items.forEach(({ names, description }, at) => {
    for (const word of new Set(wordsIn([...names, description].join(' ')))) {
      if (!holders.get(word)?.push(at)) holders.set(word, [at]);
    }
  });
  const vocabulary = Map.groupBy(holders.keys(), (word) => word.slice(0, FIXED_LETTERS));

  function spellings(term: string): string[] {
    const word = wordsIn(term.replace(/~1$/, '')).join('');
    const near = vocabulary.get(word.slice(0, FIXED_LETTERS)) ?? [];
    return term.endsWith('~1') ? near.filter((other) => distance(word, other) <= 1) : [word];
  }

  return {
    /** As `wbsearchentities`: whole names before the starts of names, and then by fame. */
    byStart(search: string): { item: Named; name: string }[] {
      const key = folded(search);
      const found = (byStart.get(key[0]) ?? []).filter((each) => each.key.startsWith(key));
      const seen = new Set<Named>();
      return found
        .sort((a, b) => Number(b.key === key) - Number(a.key === key))
        .filter(({ item }) => !seen.has(item) && seen.add(item));
    },

    /** As `list=search`: every word in the names or the description. Those with all in one name come first. */
    byWords(search: string): Named[] {
      const terms = search.split(' ').map(spellings);
      const sets = terms.map((words) => new Set(words.flatMap((word) => holders.get(word) ?? [])));
      const found = [...sets.reduce((a, b) => a.intersection(b))]
        .sort((a, b) => a - b)
        .map((at) => items[at]!);
      const isNamed = ({ names }: Named): boolean =>
        names.map(wordsIn).some((name) => terms.every((words) => words.some((word) => name.includes(word))));
      const { named = [], described = [] } = Object.groupBy(found, (item) =>
        isNamed(item) ? 'named' : 'described',
      );
      return [...named, ...described];
    },
  };
}
