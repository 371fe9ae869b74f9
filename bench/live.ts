/**
 * Exact match through live Wikidata's code path, beside the lexicon's. A stand-in serves the state's import as
 * Wikidata: its names through the searches, and its triples from an Oxigraph server. The live side has only the
 * starter lexicon, as a new user has.
 */
import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Command } from 'commander';
import { askServer } from '../cli/client.ts';
import { modelsOption, stateOption, wholeNumber } from '../cli/commands/options.ts';
import { readQuestionFiles } from '../cli/dataset/files.ts';
import { openGraph } from '../cli/graph/store.ts';
import { withProgress } from '../cli/progress.ts';
import { launch, startServer } from '../cli/server/server.ts';
import { hasText } from '../core/dataset/clean.ts';
import { goldOf } from '../core/metrics/item.ts';
import { isExactMatch } from '../core/metrics/score.ts';
import { parseQuery } from '../core/query/parse.ts';
import type { Health } from '../core/reply.ts';
import { propertyTriples, readEntities } from '../test/wikidata/names.ts';
import { startStandIn } from '../test/wikidata/stand-in.ts';
import type { Call } from '../test/wikidata/stand-in.ts';

const command = new Command()
  .argument('<files...>', 'question sets')
  .option('--sample <count>', 'ask this many, evenly spaced', wholeNumber(1))
  .option('--oxigraph <path>', 'the program from `pip install oxigraph`', 'oxigraph')
  .option('--store <dir>', 'keep the loaded triples here, for the next run')
  .option('--port <port>', 'for Oxigraph', wholeNumber(1, 65535), 17878)
  .option('--run', 'also run the queries, which brings in the probe')
  .option('--misses', 'print the questions that only the lexicon gets right')
  .addOption(modelsOption())
  .addOption(stateOption())
  .parse();
const { sample, oxigraph, port, misses, models, state, ...options } = command.opts();

await using cleanup = new AsyncDisposableStack();
const scratch = cleanup.adopt(mkdtempSync(join(tmpdir(), 'quiddity-')), (folder) =>
  rmSync(folder, { recursive: true }),
);
const all = (await readQuestionFiles(command.args)).cases.filter(({ question }) => hasText(question));
const count = Math.min(sample ?? Infinity, all.length);
const cases = Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)]!);
const graph = await openGraph(state);
const entities = readEntities(graph.lexiconFile);

const store: string = options.store ?? join(scratch, 'store');
if (!existsSync(store)) {
  const properties = join(scratch, 'properties.nt');
  writeFileSync(properties, propertyTriples(entities));
  execFileSync(oxigraph, ['load', '--location', store, '--file', graph.triplesFile, properties]);
  execFileSync(oxigraph, ['optimize', '--location', store]);
}
const serving = ['serve-read-only', '--location', store, '--bind', `127.0.0.1:${port}`, '--timeout-s', '15'];
const engine = cleanup.adopt(spawn(oxigraph, serving, { stdio: 'ignore' }), (child) => void child.kill());
const endpoint = `http://127.0.0.1:${port}/query`;
const run = (query: string): Promise<Response> =>
  fetch(endpoint, {
    method: 'POST',
    headers: { accept: 'application/sparql-results+json' },
    body: new URLSearchParams({ query }),
  });
do {
  await setTimeout(500);
  if (engine.exitCode !== null) throw new Error('Oxigraph did not start. Is its port free?');
} while (!(await run('ASK {}').catch(() => undefined)));

const closing = <Closable extends { close(): unknown }>(each: Closable): Closable =>
  cleanup.adopt(each, async () => void (await each.close()));
const wikidata = closing(await startStandIn(entities, run));
const liveOptions = { ...wikidata.options, sparql: wikidata.options.sparql.slice(0, 1) };
const live = closing(await startServer({ state: join(scratch, 'state'), models, ...liveOptions }));
const { degraded } = (await (await fetch(`${live.url}/api/health`)).json()) as Health;
if (degraded.length > 0) throw new Error(degraded.join(' '));
const lexicon = closing(await launch({ state, models, sparql: [endpoint] }));

interface Row {
  set: string;
  isLiveRight: boolean;
  isOwnRight: boolean;
  made(kind: Call['kind']): number;
}

const rows: Row[] = [];
for (const raw of withProgress('Asking', cases)) {
  const gold = goldOf(raw, () => []);
  async function isRight({ url }: { url: string }): Promise<boolean> {
    const { sparql } = await askServer(url, {
      question: raw.question!,
      execute: options.run === true,
      reviewed: false,
    });
    return isExactMatch({
      gold,
      predicted: { query: sparql ? parseQuery(sparql) : undefined, mentions: [] },
    });
  }
  wikidata.calls.length = 0;
  const isLiveRight = await isRight(live);
  const calls = [...wikidata.calls];
  const isOwnRight = await isRight(lexicon);
  if (misses && isOwnRight && !isLiveRight)
    console.log(
      raw.question,
      calls.flatMap(({ parameters }) => parameters.search ?? parameters.srsearch ?? []).join(' | '),
    );
  const made = (kind: Call['kind']): number => calls.filter((call) => call.kind === kind).length;
  rows.push({
    set: raw.lcquad ? `${raw.source} (${raw.lcquad.wording})` : raw.source,
    isLiveRight,
    isOwnRight,
    made,
  });
}

const mean = (some: Row[], value: (row: Row) => number | boolean, scale = 100): number =>
  Number(((scale * some.reduce((sum, row) => sum + Number(value(row)), 0)) / some.length).toFixed(1));
const scores = (some: Row[]) => ({
  questions: some.length,
  lexicon: mean(some, (row) => row.isOwnRight),
  live: mean(some, (row) => row.isLiveRight),
});
const sets = [...Map.groupBy(rows, ({ set }) => set), ['all', rows] as const];
console.table(Object.fromEntries(sets.map(([set, some]) => [set, scores(some)])));
const KINDS = ['search', 'full text', 'labels', 'probe', 'query'] as const;
console.table({
  'requests a question': Object.fromEntries(
    KINDS.map((kind) => [kind, mean(rows, ({ made }) => made(kind), 1)]),
  ),
});
const isTypical = ({ made }: Row): boolean =>
  made('full text') === 0 && made('labels') <= 1 && made('probe') <= 1 && made('query') <= 1;
console.log(
  `Within one round of searches, one probe, one query and one fetch of labels: ${mean(rows, isTypical)}%`,
);
