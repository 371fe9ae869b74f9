/** Exports under `quiddity serve`: beside reviews and each other, when they fail or are cut off, and as a command. */
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { startServer } from '../../cli/server/server.ts';
import { SPLITS } from '../../core/dataset/case.ts';
import { annotated, factOf } from '../review/support.ts';
import { visitorOf } from '../support/deployment.ts';
import { quiddity, scratchFolder, startProduct } from '../support/product.ts';
import { runSql } from '../support/storage.ts';
import { accepting, ended, exportNow, importRows, jsonOf, rowsOf, rule } from './support.ts';

/** Long queries, so that few cases fill two pages. */
const CASES = 180;
const questionOf = (number) => `What about number ${number}?`;
const longQuery = (number) =>
  `SELECT ?x { wd:Q${number} wdt:P19 ?x . ?x <http://example.org/${'a'.repeat(3500)}> ?y }`;

let product, admin;
const catalogue = (who = admin) => who.json('GET', '/api/datasets');
const rejecting = () => ({ verdict: 'reject', reason: 'other' });
const sql = (statement) => runSql(product.state, statement);

/** Makes the step after the snapshot fail, and so wait for its retry, until there is a source named "late". */
const holdExports = (state) =>
  runSql(
    state,
    `CREATE TRIGGER held BEFORE INSERT ON standing_keys WHEN 'late' NOT IN sources
      BEGIN SELECT RAISE(ABORT, 'held'); END`,
  );

beforeAll(async () => {
  product = await startProduct();
  admin = visitorOf(product.url);
  const rows = Array.from({ length: CASES }, (_, at) => ({
    question: questionOf(at + 1),
    query: longQuery(at + 1),
  }));
  await importRows(admin, 'long', rows);
});
afterAll(() => product.close());

it('publishes one version of one moment, though two runs start, a step fails and cases change meanwhile', async () => {
  holdExports(product.state);
  const [run, other] = await Promise.all([1, 2].map(() => admin.json('POST', '/api/exports')));
  expect([run.id === other.id, run.joined !== other.joined]).toEqual([true, true]);
  await expect.poll(async () => (await catalogue()).running, { timeout: 30_000 }).toMatch(/^fixing/);
  expect((await catalogue()).latest).toBeNull();
  await rule(admin, questionOf(CASES), rejecting);
  await importRows(admin, 'late', [{ question: 'Too late?', query: factOf(1) }]);

  expect(await ended(admin, run)).toMatchObject({ status: 'published' });
  const rows = await rowsOf(admin);
  expect(Object.keys(rows)).toHaveLength(CASES);
  expect(rows[questionOf(CASES)]).toMatchObject({ licence: null, standing: 'imported' });
  expect((await catalogue()).versions).toHaveLength(1);
});

it('finds changes and a repeated text across pages', async () => {
  await rule(
    admin,
    questionOf(CASES - 1),
    accepting({
      question: questionOf(1),
      slots: [{ slot: '<sbj_1>', start: null, end: null, value: { kind: 'iri', name: 'wd:Q179' } }],
    }),
  );
  await exportNow(admin);
  expect((await jsonOf(admin, 'manifest.json')).changes).toEqual({
    added: 1,
    removed: 2,
    changed: 1,
    moved: 0,
  });
  expect((await rowsOf(admin))[questionOf(1)]).toMatchObject({ source_id: `${CASES - 1}` });
});

it('shows a failure without its details, keeps the latest version, and leaves nothing behind', async () => {
  const { latest } = await catalogue();
  const stored = () => globSync(join(product.state, 'storage/r2/*/blobs/*')).length;
  await expect.poll(() => sql('SELECT id FROM export_runs WHERE NOT tidy'), { timeout: 20_000 }).toEqual([]);
  const before = stored();
  await rule(admin, questionOf(2), rejecting);
  sql("CREATE TRIGGER broken BEFORE INSERT ON versions BEGIN SELECT RAISE(ABORT, 'a private detail'); END");
  const run = await exportNow(admin);
  sql('DROP TRIGGER broken');

  expect(run).toMatchObject({ status: 'failed', error: expect.stringContaining('a private detail') });
  const failure = expect.stringMatching(/Export \d+ failed at [\d: -]+ UTC, while publishing\.$/);
  expect(await catalogue()).toMatchObject({ latest, failure });
  expect(await admin.json('GET', '/api/health')).toMatchObject({ status: 'degraded', degraded: [failure] });
  await expect.poll(stored, { timeout: 40_000 }).toBeLessThanOrEqual(before);

  expect(await exportNow(admin)).toMatchObject({ status: 'published' });
  expect(await admin.json('GET', '/api/health')).toMatchObject({ status: 'ok' });
});

it('replaces a run that has gone silent', async () => {
  sql("INSERT INTO export_runs (key, status, stage, active_at) VALUES ('lost', 'running', 'starting', 0)");
  expect(await catalogue()).toMatchObject({ running: null, failure: expect.stringContaining('starting') });
  expect(await exportNow(admin)).toMatchObject({ status: 'unchanged' });
});

it('tries again when the server was stopped in a run, and then each night', async () => {
  const state = scratchFolder();
  const stopped = await startServer({ state });
  await importRows(visitorOf(stopped.url), 'set', [{ question: 'First?', query: factOf(1) }]);
  holdExports(state);
  await visitorOf(stopped.url).json('POST', '/api/exports');
  await stopped.close();
  expect(runSql(state, 'SELECT status FROM export_runs')).toEqual([{ status: 'running' }]);
  runSql(state, 'DROP TRIGGER held');

  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'], shouldAdvanceTime: true });
  const server = await startServer({ state });
  try {
    const user = visitorOf(server.url);
    const versions = () => expect.poll(async () => (await catalogue(user)).versions, { timeout: 30_000 });
    await versions().toMatchObject([{ cases: 1 }]);
    await importRows(user, 'set', [{ question: 'Second?', query: factOf(2) }]);
    vi.setSystemTime(Date.now() + 24 * 60 * 60 * 1000);
    vi.advanceTimersByTime(60 * 1000);
    vi.useRealTimers();
    await versions().toMatchObject([{ cases: 2 }, { cases: 1 }]);
  } finally {
    vi.useRealTimers();
    await server.close();
  }
}, 120_000);

it('copies a version to a folder, from which an empty state gets the same cases', async () => {
  // A reviewer's choices that an import of any other file would mend: a language filter, and no words for a slot.
  const sparql = 'SELECT ?x { wd:Q80871 rdfs:label ?x FILTER(LANG(?x) = "en") }';
  await rule(admin, questionOf(3), accepting(annotated('  What is Gabriela Mistral called? ', sparql)));
  await importRows(admin, 'open', [{ question: 'A test?', query: factOf(2), split: 'test' }], {
    licence: 'MIT',
  });
  const [first, second, state] = [scratchFolder(), scratchFolder(), scratchFolder()];
  const exportTo = (out, from) => quiddity('dataset', 'export', '--out', out, '--state', from);
  const filesIn = (folder) => SPLITS.map((split) => join(folder, `normalized/${split}.json`));
  const casesIn = (folder) =>
    filesIn(folder).map((file) =>
      JSON.parse(readFileSync(file, 'utf8')).questions.map((row) => ({
        ...row,
        question_id: 0,
        standing: 0,
        reviewers: 0,
      })),
    );

  expect(await exportTo(first, product.state)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('long, late'),
  });
  expect(
    await quiddity('dataset', 'import', ...filesIn(first), '--no-predict', '--state', state),
  ).toMatchObject({ code: 0 });
  expect(await exportTo(second, state)).toMatchObject({ code: 0 });
  expect(casesIn(second)).toEqual(casesIn(first));
  expect(casesIn(first).map(({ length }) => length > 0)).toEqual([true, true, true]);

  expect((await exportTo(first, product.state)).stdout).toContain('No case has changed');
  expect((await quiddity('dataset', 'decode', join(first, 'fairseq/test.sparql'))).stdout).toBe(
    `${factOf(2)}\n`,
  );
  writeFileSync(join(state, 'README.md'), 'Mine');
  expect(await exportTo(state, product.state)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('README.md'),
  });
  expect(readFileSync(join(state, 'README.md'), 'utf8')).toBe('Mine');
}, 240_000);
