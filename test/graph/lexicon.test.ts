import { convertV4MiniflareOptions, Miniflare } from 'miniflare';
import { describe, expect, it, onTestFinished } from 'vitest';
import { importGraph, lexiconMount, type StoredGraph } from '../../cli/graph/store.ts';
import type { DumpEntity } from '../../core/dump/entity.ts';
import { exactSearch } from '../../core/lexicon/terms.ts';
import { wordsOf } from '../../core/text/words.ts';
import { entity, link, snak, statement, temporaryFolder } from './fixtures.ts';

const entities: DumpEntity[] = [
  { ...entity('P17', 'Paris'), datatype: 'wikibase-item' },
  entity('Q10', 'Paris'),
  entity('Q9', 'Paris'),
  entity('Q9', 'A second copy'),
  entity('Q30', 'Paris'),
  { ...entity('Q40', 'Paris'), sitelinks: { enwiki: {} } },
  { id: 'Q50', claims: { P17: [statement(snak('P17', link('Q30')))] } },
  { id: 'Q60', labels: { mul: { value: 'Ada' } }, aliases: { en: [{ value: 'Ada' }, { value: '?!' }] } },
  {
    id: 'Q70',
    labels: { en: { value: 'Rome' }, mul: { value: 'Roma' } },
    descriptions: { en: { value: 'city' } },
  },
];

/** Queries the lexicon as the Worker does. */
async function mount(graph: StoredGraph) {
  const options = { ...lexiconMount(graph), modules: true, script: '', cf: false };
  const miniflare = new Miniflare(convertV4MiniflareOptions(options));
  onTestFinished(() => miniflare.dispose());
  const database = await miniflare.getD1Database('LEXICON');
  return (sql: string, ...values: string[]) =>
    database
      .prepare(sql)
      .bind(...values)
      .raw();
}

describe('the lexicon', () => {
  it('holds English and mul names, the best-known first, and indexes those of items', async () => {
    const graph = await importGraph(temporaryFolder(), entities, () => {});
    const rows = await mount(graph);
    expect(graph.counts).toMatchObject({ entities: 8, repeatedEntities: 1 });

    const search = 'SELECT entity FROM name_index(?) JOIN names ON id = name_index.rowid';
    expect((await rows(search, exactSearch(wordsOf('paris')))).flat()).toEqual(['Q40', 'Q30', 'Q9', 'Q10']);
    expect(await rows(search, exactSearch([]))).toEqual([]);
    const names = await rows(`SELECT name FROM names WHERE name <> 'Paris' ORDER BY id`);
    expect(names.flat()).toEqual(['Ada', '?!', 'Rome', 'Roma']);
    expect(await rows(`SELECT * FROM entities WHERE id IN ('P17', 'Q50', 'Q60', 'Q70')`)).toEqual([
      ['P17', 'Paris', null, 'wikibase-item'],
      ['Q60', 'Ada', null, null],
      ['Q70', 'Rome', 'city', null],
    ]);
  });

  it('serves two commands at once, and outlives the next import', async () => {
    const state = temporaryFolder();
    const graph = await importGraph(state, entities, () => {});
    const mounts = await Promise.all([mount(graph), mount(graph)]);
    const counts = () => Promise.all(mounts.map((rows) => rows('SELECT count(*) FROM entities')));
    expect(await counts()).toEqual([[[7]], [[7]]]);
    await importGraph(state, [entity('Q1', 'one')], () => {});
    expect(await counts()).toEqual([[[7]], [[7]]]);
  });
});
