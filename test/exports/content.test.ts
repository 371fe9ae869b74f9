/** What a deployment publishes, and to whom. The tests follow one site from night to night. */
import { createHash, randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { decodeQuery } from '../../core/export/fairseq.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { accept, annotated, factOf, next, send, withProperty } from '../review/support.ts';
import { startDeployment } from '../support/deployment.ts';
import {
  accepting,
  caseOf,
  exportNow,
  fileOf,
  importRows,
  jsonOf,
  linesOf,
  rowsOf,
  rule,
} from './support.ts';

const OPEN = { licence: 'CC-BY-4.0' };
const MISTRAL = 'Where was Gabriela Mistral born?';
const row = (question, item, split = 'train') => ({ question, query: factOf(item), split });
const queryOf = ({ query_answer }) => query_answer[0].sparql_query;
const toQuery = (sparql) => (start) => ({ verdict: 'accept', annotation: annotated(start.question, sparql) });

let site, admin, anyone, first, reviewers;

beforeAll(async () => {
  site = await startDeployment();
  [admin, anyone] = [await site.admin(), site.visitor()];
  reviewers = [];
  for (const name of ['private-name-1', 'private-name-2', 'private-name-3'])
    reviewers.push(await site.signIn(name, { trusted: true }));
});
afterAll(() => site.close());

/** Each reviewer in turn gives a verdict on the one case of a source. */
async function review(source, ...verdicts) {
  for (const [at, verdict] of verdicts.entries()) {
    const [task] = await next(reviewers[at], { source });
    const comment = { key: randomUUID(), caseId: task.id, text: 'private-comment' };
    await reviewers[at].json('POST', '/api/review/comments', comment);
    if (verdict === 'reject') await send(reviewers[at], task, { verdict, reason: 'personal' });
    else await accept(reviewers[at], task, withProperty(task, verdict));
  }
}

it('makes no version of a fresh site', async () => {
  expect(await exportNow(admin)).toMatchObject({ status: 'unchanged', version: null });
  expect(await anyone.json('GET', '/api/datasets')).toMatchObject({
    latest: null,
    versions: [],
    failure: null,
  });
  expect((await anyone.fetch('/api/datasets/latest/manifest.json')).status).toBe(404);
});

describe('the first version', () => {
  beforeAll(async () => {
    const own = ['corrected', 'half-reviewed', 'private-rejected', 'private-disputed'];
    for (const [at, name] of own.entries())
      await importRows(admin, `set-${at}`, [row(`${name}?`, at + 1)], OPEN);
    await review('set-0', 'P20', 'P20');
    await review('set-1', 'P20');
    await review('set-2', 'reject', 'reject');
    await review('set-3', 'P20', 'P21', 'P22');
    await importRows(admin, 'closed', [row('private-unlicensed?', 5), row('private-test?', 6, 'test')]);
    await importRows(
      admin,
      '__proto__',
      [
        row(MISTRAL, 80871),
        row('Like a test question?', 6),
        row('One wording?', 7, 'valid'),
        row('Another wording?', 7),
        row('# 🚀 A "tab"\tand\na line?', 8),
        { question: 'private-guess?' },
        { question: 'Broken?', query: 'SELECT {' },
      ],
      OPEN,
    );
    first = (await exportNow(admin)).version;
  });

  it('holds imports and accepted corrections, with their standing', async () => {
    const rows = await rowsOf(anyone);
    expect(Object.keys(rows)).toHaveLength(7);
    expect(rows['corrected?']).toMatchObject({
      source: 'set-0',
      ...OPEN,
      standing: 'accepted',
      reviewers: 2,
    });
    expect(queryOf(rows['corrected?'])).toBe(factOf(1, 'P20'));
    expect(rows['half-reviewed?']).toMatchObject({ standing: 'imported', reviewers: 0 });
    expect(queryOf(rows['half-reviewed?'])).toBe(factOf(2));
  });

  it('gives a query one split, and keeps even an unpublished test query out of train', async () => {
    expect(await rowsOf(anyone)).toMatchObject({
      'One wording?': { split: 'valid' },
      'Another wording?': { split: 'valid' },
      'Like a test question?': { split: 'test' },
    });
  });

  it('reports what it left out, and what cleaning dropped', async () => {
    expect(await jsonOf(anyone, 'report.json')).toMatchObject({
      leftOut: { 'rejected-personal': 1, disputed: 1, 'no-licence': 2, 'unreviewed-guess': 51 },
      atImport: [{ source: '__proto__', action: 'dropped', reason: 'invalid-query', cases: 1 }],
    });
  });

  it('lists true checksums, and no file holds a name, a comment or a case that was left out', async () => {
    const { files } = await jsonOf(anyone, 'manifest.json');
    for (const { path, bytes, sha256 } of [...files, { path: 'manifest.json' }]) {
      const text = await fileOf(anyone, path);
      for (const secret of ['private', ...reviewers.map(({ id }) => id)]) expect(text).not.toContain(secret);
      if (sha256)
        expect([Buffer.byteLength(text), createHash('sha256').update(text).digest('hex')]).toEqual([
          bytes,
          sha256,
        ]);
    }
  });

  it('has the same cases in every format', async () => {
    const { questions } = await jsonOf(anyone, 'normalized/train.json');
    const lines = async (path) => linesOf(await fileOf(anyone, path));
    const decoded = async (path) => (await lines(path)).map((line) => printQuery(decodeQuery(line)));
    const records = (await lines('data/train.jsonl')).map((line) => JSON.parse(line));
    const qald = (await jsonOf(anyone, 'qald/train.json')).questions;
    const conll = await fileOf(anyone, 'conll/train.conll');

    expect(records.map(({ query }) => query)).toEqual(questions.map(queryOf));
    expect(qald.map(({ query }) => printQuery(parseQuery(query.sparql)))).toEqual(questions.map(queryOf));
    expect(await decoded('fairseq/train.sparql')).toEqual(questions.map(queryOf));
    expect(await decoded('fairseq/train.template')).toEqual(records.map(({ template }) => template));
    expect(await lines('fairseq/train.en')).toEqual(records.map(({ tokens }) => tokens.join(' ')));
    expect(conll.split('\n\n')).toHaveLength(questions.length + 1);
    expect(conll).toContain('was\tO\nGabriela\tB-sbj_1\nMistral\tI-sbj_1\nborn\tO\n?\tO\n\n#\tO\n');
  });
});

describe('downloads', () => {
  const get = (headers, version = first, method = 'GET') =>
    anyone.fetch(`/api/datasets/${version}/normalized/train.json`, { method, headers });

  it('may be kept for long, and read from any site', async () => {
    const response = await get({ origin: 'https://example.org' });
    const text = await response.text();
    const headers = Object.fromEntries(response.headers);
    expect(headers).toMatchObject({
      'access-control-allow-origin': '*',
      'cache-control': expect.stringContaining('max-age=31536000, immutable'),
      etag: `"${createHash('sha256').update(text).digest('hex')}"`,
    });
    expect((await get({ 'if-none-match': `W/${headers.etag}` })).status).toBe(304);
    const head = await get({ 'accept-encoding': 'identity' }, 'latest', 'HEAD');
    expect(Object.fromEntries(head.headers)).toMatchObject({
      'cache-control': expect.stringContaining('no-cache'),
      'content-length': `${Buffer.byteLength(text)}`,
      'content-location': `/api/datasets/${first}/normalized/train.json`,
    });
  });

  it('come in ranges', async () => {
    const part = await get({ range: 'bytes=2-10' });
    expect([part.status, await part.text()]).toEqual([206, 'questions']);
    expect(part.headers.get('content-range')).toMatch(/^bytes 2-10\/\d+$/);
    expect(
      (await get({ range: 'bytes=2-10', 'accept-encoding': 'gzip' })).headers.get('content-length'),
    ).toBe('9');
    expect((await get({ range: 'bytes=2-10', 'if-range': '"another"' })).status).toBe(200);
    expect((await get({ range: 'bytes=99999999-' })).status).toBe(416);
  });

  it.each(['latest/fingerprints', 'latest/..%2Fpages%2F0', '%25/manifest.json', '?before=x'])(
    'do not include %s',
    async (path) =>
      expect((await anyone.fetch(`/api/datasets${path[0] === '?' ? '' : '/'}${path}`)).status).toBe(404),
  );
});

describe('later nights', () => {
  it('make no version if no exported case has changed', async () => {
    expect(await exportNow(admin)).toMatchObject({ status: 'unchanged', version: first });
    await importRows(admin, 'list', [{ question: 'Only a guess?' }], OPEN);
    expect(await exportNow(admin)).toMatchObject({ status: 'unchanged', version: first });
  });

  it('say what changed, keep splits, and leave earlier versions alone', async () => {
    const before = await rowsOf(anyone);
    await rule(admin, 'One wording?', toQuery(factOf(70)));
    await rule(admin, 'half-reviewed?', () => ({ verdict: 'reject', reason: 'other' }));
    // The first is a known text with another query, which only the record of splits will hold.
    await importRows(admin, 'exam', [row('corrected?', 8, 'test')], OPEN);
    await importRows(admin, 'more', [row('A third wording?', 7)], OPEN);
    await exportNow(admin);

    const after = await rowsOf(anyone);
    const changes = linesOf(await fileOf(anyone, 'changes.jsonl')).map((line) => JSON.parse(line));
    const changeOf = (question) =>
      changes.find(({ id }) => id === (after[question] ?? before[question]).question_id)?.change;
    expect(
      Object.keys({ ...before, ...after }).map((each) => [each, after[each]?.split, changeOf(each)]),
    ).toEqual([
      ['corrected?', 'test', 'moved'],
      ['half-reviewed?', undefined, 'removed'],
      [MISTRAL, 'train', undefined],
      ['# 🚀 A "tab"\tand\na line?', 'test', 'moved'],
      ['One wording?', 'valid', 'changed'],
      ['Another wording?', 'valid', undefined],
      ['Like a test question?', 'test', undefined],
      ['A third wording?', 'valid', 'added'],
    ]);
    expect(await jsonOf(anyone, 'manifest.json')).toMatchObject({ previous: first, changes: { moved: 2 } });
    expect(await rowsOf(anyone, first)).toEqual(before);
  });

  it('let no correction bring a test text or query into train, or a text in twice', async () => {
    await importRows(
      admin,
      'edited',
      [row('Alpha?', 21), row('Beta?', 22), row('Gamma?', 23), row('Delta?', 24)],
      OPEN,
    );
    await rule(admin, 'Alpha?', accepting({ question: 'PRIVATE-TEST' }));
    await rule(admin, 'Beta?', toQuery(factOf(6)));
    await rule(admin, 'Delta?', accepting({ question: 'gamma' }));
    await exportNow(admin);
    const rows = Object.entries(await rowsOf(anyone)).filter(([, { source }]) => source === 'edited');
    expect(rows.map(([question, { split }]) => [question, split])).toEqual([
      ['gamma', 'train'],
      ['Beta?', 'test'],
    ]);
    expect((await jsonOf(anyone, 'report.json')).leftOut).toMatchObject({ 'overlaps-test': 1, duplicate: 1 });
  });

  it('leave out a withdrawn case, and never reuse the name of a withdrawn version', async () => {
    const path = `/api/exports/cases/${(await caseOf(admin, MISTRAL)).id}`;
    const { latest } = await anyone.json('GET', '/api/datasets');
    await admin.json('PUT', path, { withdrawn: true });
    const { version } = await exportNow(admin);
    expect(await rowsOf(anyone)).not.toHaveProperty([MISTRAL]);

    await admin.json('DELETE', `/api/exports/versions/${version}`);
    expect((await anyone.fetch(`/api/datasets/${version}/manifest.json`)).status).toBe(410);
    const catalogue = await anyone.json('GET', '/api/datasets');
    expect([catalogue.latest, catalogue.versions[0].withdrawn]).toEqual([latest, true]);
    const again = await exportNow(admin);
    expect([again.status, again.version === version]).toEqual(['published', false]);

    await admin.json('PUT', path, { withdrawn: false });
    await exportNow(admin);
    expect(await rowsOf(anyone)).toHaveProperty([MISTRAL]);
  });
});
