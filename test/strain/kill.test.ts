/** `quiddity serve` is killed outright in the middle of its work, and started again on the same port and state. */
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { copyExport } from '../../cli/dataset/copy-export.ts';
import { runExport } from '../../cli/commands/export.ts';
import { ROOT } from '../../cli/paths.ts';
import { saveFiles } from '../../core/review/upload.ts';
import { addCases, detailOf, factOf } from '../review/support.ts';
import { visitorOf } from '../support/deployment.ts';
import { scratchFolder } from '../support/product.ts';
import { runSql } from '../support/storage.ts';

const PATIENT = { timeout: 60_000, interval: 20 };
const ROWS = 1000;

async function serve(state, port = 0) {
  const args = [join(ROOT, 'cli/quiddity.js'), 'serve', '--port', port, '--state', state];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  onTestFinished(async () => void (child.kill(), await exited));
  const url = new URL(/http:\/\/[\d.:]+\d/.exec(await once(child.stdout, 'data'))[0]);
  const isGone = () =>
    fetch(url).then(
      () => false,
      () => true,
    );
  async function kill() {
    child.kill('SIGKILL');
    await expect.poll(isGone, PATIENT).toBe(true);
  }
  return { url: url.origin, port: url.port, user: visitorOf(url), kill };
}

function importRows({ user }, onSaved = () => {}) {
  const rows = Array.from({ length: ROWS }, (_, at) => ({
    question: `Where was no. ${at} born?`,
    query: factOf(at + 1),
  }));
  async function post(path, body) {
    const reply = await user.json('POST', path, body);
    if (path.endsWith('/cases')) await onSaved(reply.added);
    return reply;
  }
  return saveFiles([{ name: 'rows.json', bytes: Buffer.from(JSON.stringify(rows)) }], {
    post,
    onProgress() {},
  });
}

test('nothing acknowledged is lost, and nothing half done shows', { timeout: 180_000 }, async () => {
  const state = scratchFolder();
  const first = await serve(state);
  const { source } = await addCases(first.user, 200);
  const open = runSql(state, 'SELECT id, start FROM cases WHERE source = ?', source);
  const rule = ({ user }, ruling) => user.json('POST', '/api/curate/rulings', ruling);

  // Reviews and an import are both under way at the first kill.
  const [sent, acknowledged] = [[], []];
  let saved = 0;
  async function review() {
    for (const { id, start } of open) {
      sent.push({ key: randomUUID(), caseId: id, verdict: 'accept', annotation: JSON.parse(start) });
      await rule(first, sent.at(-1));
      acknowledged.push({ id });
    }
  }
  let reviewing, killing;
  async function killAfterTwoBatches(added) {
    saved += added;
    reviewing ??= review().catch(() => {});
    await expect.poll(() => acknowledged, PATIENT).not.toEqual([]);
    // The import goes on meanwhile.
    if (saved === 400) killing = setTimeout(5).then(first.kill);
  }
  await expect(importRows(first, killAfterTwoBatches)).rejects.toThrow();
  await Promise.all([killing, reviewing]);
  // It keeps the export from its last step, for as long as that is tried again.
  runSql(state, "CREATE TRIGGER held BEFORE INSERT ON versions BEGIN SELECT RAISE(ABORT, 'held'); END");

  const second = await serve(state, first.port);
  expect(runSql(state, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  // The page sends the review that had no reply again, which must count once whether or not it had arrived.
  if (sent.length > acknowledged.length) await rule(second, sent.at(-1));
  for (const { caseId } of sent)
    expect(await detailOf(second.user, { id: caseId })).toMatchObject({ state: 'accepted', reviews: [{}] });
  const { added, known } = await importRows(second);
  expect([added + known, known % 200, known >= saved]).toEqual([ROWS, 0, true]);

  // The second kill finds an export that has written its files, and not yet listed them.
  const { id } = await second.user.json('POST', '/api/exports');
  const stage = async () => (await second.user.json('GET', `/api/exports/runs/${id}`)).stage;
  await expect.poll(stage, PATIENT).toBe('publishing');
  await second.kill();
  expect(
    runSql(state, 'SELECT status, (SELECT count(*) FROM versions) AS versions FROM export_runs'),
  ).toEqual([{ status: 'running', versions: 0 }]);

  runSql(state, 'DROP TRIGGER held');
  const third = await serve(state, first.port);
  const { version } = await runExport(third.url, () => {});
  expect((await third.user.json('GET', '/api/datasets')).versions).toHaveLength(1);
  // Copying checks every file against the manifest.
  const manifest = await copyExport(third.url, version, scratchFolder(), () => {});
  expect(manifest).toMatchObject({ cases: ROWS + open.length, accepted: sent.length });
});
