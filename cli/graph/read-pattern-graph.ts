/** Reads the names and direct facts that question patterns draw on. */
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { DatabaseSync } from 'node:sqlite';
import type { PatternGraph } from '../../core/dataset/pattern-graph.ts';
import { PREFIXES } from '../../core/wikidata.ts';

const ITEM = `<${PREFIXES.wd}(Q\\d+)>`;
const DIRECT_FACT = new RegExp(`^${ITEM} <${PREFIXES.wdt}(P\\d+)> (?:${ITEM}|(".*"))`);

function append(lists: Map<string, string[]>, key: string, value: string): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

async function readFacts(triplesFile: string): Promise<PatternGraph['facts']> {
  const facts: PatternGraph['facts'] = new Map();
  for await (const line of createInterface({ input: createReadStream(triplesFile) })) {
    const [, subject, property, item, literal] = DIRECT_FACT.exec(line) ?? [];
    if (!subject || !property) continue;
    if (!facts.has(property)) facts.set(property, new Map());
    append(facts.get(property)!, subject, item ?? literal!);
  }
  return facts;
}

function readNames(lexiconFile: string): PatternGraph['names'] {
  using lexicon = new DatabaseSync(lexiconFile, { readOnly: true });
  const rows = lexicon.prepare(
    `SELECT entity, label, name FROM names JOIN entities ON entities.id = entity
     WHERE entity LIKE 'Q%' ORDER BY names.id`,
  );
  const names: PatternGraph['names'] = new Map();
  for (const row of rows.iterate()) {
    const { entity, label, name } = row as Record<'entity' | 'label' | 'name', string>;
    if (!names.has(entity)) names.set(entity, [label]);
    if (name !== label) append(names, entity, name);
  }
  return names;
}

export async function readPatternGraph(files: {
  triplesFile: string;
  lexiconFile: string;
}): Promise<PatternGraph> {
  return { facts: await readFacts(files.triplesFile), names: readNames(files.lexiconFile) };
}
