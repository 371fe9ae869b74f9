import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { SPLITS } from '../../core/dataset/case.ts';
import { saveFiles } from '../../core/review/upload.ts';

/** Imports rows of question and query under `source`. */
export const importRows = (curator, source, rows, options = {}) =>
  saveFiles([{ name: `${source}.json`, bytes: new TextEncoder().encode(JSON.stringify(rows)) }], {
    post: (path, body) => curator.json('POST', path, body),
    onProgress() {},
    ...options,
  });

export async function ended(admin, { id }) {
  for (;;) {
    const run = await admin.json('GET', `/api/exports/runs/${id}`);
    if (run.status !== 'running') return run;
    await setTimeout(200);
  }
}

export const exportNow = async (admin) => ended(admin, await admin.json('POST', '/api/exports'));

export const fileOf = async (who, path, version = 'latest') =>
  (await who.fetch(`/api/datasets/${version}/${path}`)).text();

export const jsonOf = async (who, path, version) => JSON.parse(await fileOf(who, path, version));

export const linesOf = (text) => text.split('\n').slice(0, -1);

/** A version's normalized rows, by question. */
export async function rowsOf(who, version) {
  const files = await Promise.all(SPLITS.map((split) => jsonOf(who, `normalized/${split}.json`, version)));
  return Object.fromEntries(
    files.flatMap(({ questions }) => questions.map((row) => [row.natural_language_question, row])),
  );
}

export async function caseOf(curator, question) {
  const { cases } = await curator.json('GET', `/api/curate/cases?q=${encodeURIComponent(question)}`);
  return curator.json('GET', `/api/curate/cases/${cases[0].id}`);
}

/** A curator's ruling, which `verdictOn` makes from the case's first annotation. */
export async function rule(curator, question, verdictOn) {
  const { id, start } = await caseOf(curator, question);
  await curator.json('POST', '/api/curate/rulings', { key: randomUUID(), caseId: id, ...verdictOn(start) });
}

export const accepting = (change) => (start) => ({ verdict: 'accept', annotation: { ...start, ...change } });
