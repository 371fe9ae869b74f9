/** The things that a query speaks of, each with the words that describe it and the roles that it plays. */
import { printPath, printTerm } from '../query/print.ts';
import { triplesOf } from '../query/rewrite.ts';
import { entityIdOf } from '../query/tree.ts';
import type { Query } from '../query/tree.ts';
import { isContentWord, wordsOf } from '../text/words.ts';
import { isMembership } from './spelling.ts';

/** An entity or a variable. */
export interface Thing {
  words: string[];
  /** `P50>` for what has an author, `>P50` for an author, `@P39` for a statement and `+P580` for one that has this qualifier. */
  roles: string[];
  isEntity: boolean;
}

const traitWords = (text: string | null | undefined): string[] => [
  ...new Set(wordsOf(text ?? '').filter((word) => isContentWord(word) && !/\d/.test(word))),
];

function rolesOf(path: string): [subject?: string, object?: string] {
  const [first, last] = [
    /^(wdt|p|pq):(P\d+)(?!\d*\|)/.exec(path),
    /(?<![|^])\b(wdt|p|ps|pq):(P\d+)[+*]?$/.exec(path),
  ];
  return [
    first ? (first[1] === 'pq' ? `+${first[2]}` : `${first[2]}>`) : undefined,
    last ? (last[1] === 'p' ? `@${last[2]}` : `>${last[2]}`) : undefined,
  ];
}

/** An entity's words are its description's, and a member of a class has the words of the class's label. */
export function thingsIn(
  query: Query,
  entries: ReadonlyMap<string, { label: string; description: string | null }>,
): Thing[] {
  const things = new Map<string, Thing>();
  for (const triple of triplesOf(query)) {
    const [subject, object] = [triple.subject, triple.object].map((term) => {
      const [name, id] = [printTerm(term), entityIdOf(term)];
      if (!things.has(name))
        things.set(name, {
          words: traitWords(id && entries.get(id)?.description),
          roles: [],
          isEntity: id !== undefined,
        });
      return things.get(name)!;
    });
    const [has, is] = isMembership(triple) ? [undefined, '>P31'] : rolesOf(printPath(triple.predicate));
    if (isMembership(triple))
      subject!.words.push(...traitWords(entries.get(entityIdOf(triple.object) ?? '')?.label));
    if (has && !subject!.roles.includes(has)) subject!.roles.push(has);
    if (is && !object!.roles.includes(is)) object!.roles.push(is);
  }
  return [...things.values()].filter(
    ({ words, roles }) => roles.length > 0 && words.length + roles.length > 1,
  );
}
