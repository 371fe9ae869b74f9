import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { DumpEntity } from '../../core/dump/entity.ts';
import { lexiconEntry } from '../../core/dump/lexicon-entry.ts';
import { countBrokenValues, entityTriples } from '../../core/dump/rdf.ts';
import { InputError } from '../../core/errors.ts';
import { formatCount } from '../progress.ts';
import { createLexiconDatabase } from './lexicon-database.ts';
import { LexiconWriter } from './lexicon-writer.ts';

export const TRIPLES_FILE = 'triples.nt';
const WRITE_SIZE = 2 ** 18;

export type Entities = Iterable<DumpEntity> | AsyncIterable<DumpEntity>;
export type Report = (message: string) => void;

export interface GraphCounts {
  entities: number;
  names: number;
  /** Lines written. Entities that share a date or an amount each repeat its value node. */
  triples: number;
  repeatedEntities: number;
  brokenValues: number;
}

/** Writes a lexicon and N-Triples into an empty folder. `lexiconPath` is relative to it. */
export async function buildGraph(folder: string, entities: Entities, report: Report) {
  const counts: GraphCounts = { entities: 0, names: 0, triples: 0, repeatedEntities: 0, brokenValues: 0 };
  const lexiconPath = await createLexiconDatabase(folder);
  const lexicon = new LexiconWriter(join(folder, lexiconPath));

  async function* ntriples(): AsyncIterable<string> {
    let text = '';
    for await (const entity of entities) {
      if (!lexicon.add(lexiconEntry(entity))) {
        counts.repeatedEntities++;
        continue;
      }
      const triples = entityTriples(entity);
      counts.entities++;
      counts.triples += triples.length;
      counts.brokenValues += countBrokenValues(entity);
      text += triples.join('');
      if (text.length < WRITE_SIZE) continue;
      yield text;
      text = '';
      report(`Read ${formatCount(counts.entities)} entities, ${formatCount(counts.triples)} triples`);
    }
    yield text;
  }

  try {
    await pipeline(ntriples, createWriteStream(join(folder, TRIPLES_FILE), { flush: true }));
    if (counts.entities === 0) throw new InputError('The dump holds no Wikidata items or properties.');
    counts.names = lexicon.finish(report);
    if (counts.names === 0) {
      throw new InputError('No entity in the dump has an English name, so no question could find one.');
    }
  } finally {
    lexicon.close();
  }
  return { lexiconPath, counts };
}
