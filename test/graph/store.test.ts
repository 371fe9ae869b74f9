import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it, vi } from 'vitest';
import { Registry } from '../../cli/graph/registry.ts';
import { FORMAT_VERSION, importGraph, openGraph, resetGraph } from '../../cli/graph/store.ts';
import { importSummary } from '../../cli/graph/summary.ts';
import { starterEntities } from '../../data/starter/index.ts';
import { dumpOf, entity, temporaryFolder } from './fixtures.ts';

vi.mock('../../data/starter/index.ts', () => ({ starterEntities: vi.fn(() => [entity('Q1', 'starter')]) }));

const COMMAND = join(import.meta.dirname, 'run-graph-command.ts');
const importArguments = (state: string) => [COMMAND, 'import', '-', '--state', state];
const importLabel = (state: string, label: string) => importGraph(state, [entity('Q1', label)], () => {});
const graphFolders = (state: string) => globSync('graphs/*/d1', { cwd: state });

async function currentLabel(state: string) {
  const { triplesFile } = await openGraph(state);
  return /"(.*)"@en/.exec(readFileSync(triplesFile, 'utf8'))![1];
}

describe('the starter graph', () => {
  it('is built once, even by two commands at once, and again when it changes', async () => {
    const state = temporaryFolder();
    const both = await Promise.all([openGraph(state), openGraph(state)]);
    expect(both).toMatchObject(Array(2).fill({ kind: 'starter', embeddable: true }));
    expect(both).toContainEqual(await openGraph(state));
    vi.mocked(starterEntities).mockReturnValueOnce([entity('Q1', 'changed')]);
    expect(await currentLabel(state)).toBe('changed');
  });

  it('gives way to an import, and returns on a reset', async () => {
    const state = temporaryFolder();
    await importLabel(state, 'mine');
    expect(await openGraph(state)).toMatchObject({ kind: 'imported' });
    expect([resetGraph(state), resetGraph(state)]).toEqual([true, false]);
    expect(await currentLabel(state)).toBe('starter');
  });
});

describe('an import', () => {
  it('that fails leaves the previous graph and nothing else', async () => {
    const state = temporaryFolder();
    await importLabel(state, 'before');
    await expect(importGraph(state, [], () => {})).rejects.toThrow('no Wikidata items');
    await expect(importGraph(state, [{ id: 'Q1' }], () => {})).rejects.toThrow('English name');
    expect(graphFolders(state)).toHaveLength(1);
    expect(await currentLabel(state)).toBe('before');
  });

  it('that is killed leaves the previous graph, and the next command cleans up', async () => {
    const state = temporaryFolder();
    const child = spawn(process.execPath, importArguments(state));
    child.stdin.write(`[\n${JSON.stringify(entity('Q1', 'killed'))},\n`);
    await expect
      .poll(() => globSync('graphs/*/triples.nt', { cwd: state }), { timeout: 30_000 })
      .toHaveLength(1);
    await importLabel(state, 'meanwhile');
    expect(graphFolders(state)).toHaveLength(2);
    child.kill('SIGKILL');
    await once(child, 'exit');
    expect(await currentLabel(state)).toBe('meanwhile');
    expect(graphFolders(state)).toHaveLength(1);
  });

  it('from standard input replaces the previous one', async () => {
    const state = temporaryFolder();
    for (const label of ['first', 'second']) {
      const input = gzipSync(dumpOf(entity('Q1', label), entity('Q2', 'two')));
      expect(String(execFileSync(process.execPath, importArguments(state), { input }))).toContain(
        'Imported 2 entities',
      );
    }
    expect(graphFolders(state)).toHaveLength(1);
    expect(await currentLabel(state)).toBe('second');
  });

  it('is refused when its files are gone or its format is another', async () => {
    const state = temporaryFolder();
    rmSync((await importLabel(state, 'mine')).triplesFile);
    await expect(openGraph(state)).rejects.toThrow(/are missing. Import the dump again/);
    const registry = new Registry(state);
    registry.publish('imported', registry.reserve(), { format: FORMAT_VERSION + 1 });
    await expect(openGraph(state)).rejects.toThrow(/has format \d+.* Import the dump again/);
  });

  it('that is too large to embed says how to serve it', async () => {
    const graph = await importLabel(temporaryFolder(), 'mine');
    expect(importSummary({ ...graph, embeddable: false })).toMatch(/triples\.nt[^]*quiddity serve --sparql/);
  });
});
