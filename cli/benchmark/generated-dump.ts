/** A dump of any size: a lexicon's own names, best known first, and then names made up from their words. */
import { createWriteStream } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { pipeline } from 'node:stream/promises';
import { pick, seededRandom } from '../../core/dataset/random.ts';
import type { DumpEntity } from '../../core/dump/entity.ts';

const LINES_AT_ONCE = 2000;

interface Named {
  names: string[];
  description: string | null;
}

function* ownItems(lexiconFile: string): Generator<Named> {
  using lexicon = new DatabaseSync(lexiconFile, { readOnly: true });
  const rows = lexicon.prepare(
    `SELECT entity, name, description FROM names CROSS JOIN entities ON entities.id = entity
     WHERE entity LIKE 'Q%' ORDER BY names.id`,
  );
  let item: (Named & { id: unknown }) | undefined;
  for (const { entity, name, description } of rows.iterate()) {
    if (item && item.id !== entity) yield item;
    if (item?.id !== entity) item = { id: entity, names: [], description: description as string | null };
    item!.names.push(name as string);
  }
  if (item) yield item;
}

/** Words are as common as in the lexicon, so each is in as many times more names as the dump is larger. */
function* itemsFrom(lexiconFile: string): Generator<Named> {
  const [models, words, random]: [Named[], string[], () => number] = [[], [], seededRandom(1)];
  for (const item of ownItems(lexiconFile)) {
    models.push(item);
    words.push(...item.names.flatMap((name) => name.split(' ')));
    yield item;
  }
  for (;;) {
    const { names, description } = pick(models, random)!;
    yield { names: names.map((name) => name.replace(/\S+/g, () => pick(words, random)!)), description };
  }
}

/** With no statements or sitelinks, the import ranks entities by their ids. */
function entityOf(number: number, { names: [label, ...aliases], description }: Named): DumpEntity {
  return {
    type: 'item',
    id: `Q${number}`,
    labels: { en: { value: label! } },
    aliases: { en: aliases.map((value) => ({ value })) },
    descriptions: description ? { en: { value: description } } : {},
  };
}

export async function writeDump(file: string, lexiconFile: string, names: number): Promise<void> {
  function* text(): Generator<string> {
    let [lines, number, written] = ['', 0, 0];
    for (const item of itemsFrom(lexiconFile)) {
      lines += `${JSON.stringify(entityOf(++number, item))}\n`;
      written += item.names.length;
      if (written >= names) break;
      if (number % LINES_AT_ONCE !== 0) continue;
      yield lines;
      lines = '';
    }
    yield lines;
  }
  await pipeline(text, createWriteStream(file));
}
