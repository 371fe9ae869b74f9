import type { Entry } from '../../core/answer/labels.ts';
import type { Lexicon } from './lexicon.ts';

const MAX_ENTRIES = 10_000;

let remembered = new Map<string, Entry>();

/** For a lexicon that stays as it is while the isolate lives. The same properties and classes come again and again. */
export const remembering = (lexicon: Lexicon): Lexicon => ({
  ...lexicon,
  async entries(ids) {
    if (remembered.size > MAX_ENTRIES) remembered = new Map();
    const entries = remembered;
    const missing = ids.filter((id) => !entries.has(id));
    for (const [id, entry] of missing.length > 0 ? await lexicon.entries(missing) : [])
      entries.set(id, entry);
    return new Map(ids.flatMap((id) => (entries.has(id) ? [[id, entries.get(id)!]] : [])));
  },
});
