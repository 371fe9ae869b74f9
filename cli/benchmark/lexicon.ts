/** `graph import`, a question's look-up and the review tool's search, on a lexicon and on a far larger one. */
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Reply } from '../../core/reply.ts';
import { openGraph } from '../graph/store.ts';
import { formatCount } from '../progress.ts';
import { Samples } from './figures.ts';
import type { Timing } from './figures.ts';
import { writeDump } from './generated-dump.ts';
import { ask, send } from './http.ts';
import { timeCommand } from './processes.ts';
import { startFloor, startProduct } from './setup.ts';
import type { Part, Setup } from './setup.ts';

/** For each question, the words that the models take for names. */
async function mentionsIn(setup: Setup): Promise<string[][]> {
  await using product = await startProduct(setup);
  const mentions = [];
  for (const question of setup.questions.slice(0, setup.full ? 800 : 200)) {
    const reply = JSON.parse((await ask(product, question)).body) as Reply;
    const slots = [reply, ...reply.alternatives].flatMap(({ slots }) => slots);
    mentions.push([
      ...new Set(slots.flatMap(({ slot, text }) => (text && /sbj|obj/.test(slot) ? text : []))),
    ]);
  }
  return mentions.filter((each) => each.length > 0);
}

async function imported(setup: Setup, names: number): Promise<{ state: string; size: string; time: Timing }> {
  const [state, size] = [await setup.scratch(), `${formatCount(names)} names`];
  const dump = join(state, 'dump.json');
  setup.report(`Importing ${size}`);
  await writeDump(dump, (await openGraph(setup.state)).lexiconFile, names);
  const time = await timeCommand(`graph import, ${size}`, ['graph', 'import', dump, '--state', state]);
  await rm(dump);
  return { state, size, time };
}

export const lexicon: Part = async (setup) => {
  const [few, many] = setup.full ? [1_000_000, 7_000_000] : [20_000, 200_000];
  const mentions = await mentionsIn(setup);
  const [small, large] = [await imported(setup, few), await imported(setup, many)];

  await using stack = new AsyncDisposableStack();
  const subjects = [];
  for (const { state, size } of [small, large]) {
    const floor = stack.use(await startFloor({ ...setup, state }));
    subjects.push({ size, floor, product: stack.use(await startProduct({ ...setup, state })) });
  }
  const times = new Samples();
  for (const [at, each] of mentions.entries()) {
    if (at === mentions.length >> 2) times.clear();
    const typed = encodeURIComponent(each[0]!.slice(0, 100));
    for (const { size, floor, product } of subjects) {
      const start = performance.now();
      await send(floor.url, { mentions: each });
      const between = performance.now();
      await send(floor.url, {});
      times.add(`A question’s look-up, ${size}`, between - start - (performance.now() - between));
      await times.time(`Entity search, ${size}`, () => send(`${product.url}/api/review/search?q=${typed}`));
    }
  }

  const lookUp = ({ size }: { size: string }): number => times.of(`A question’s look-up, ${size}`).p50;
  const growth = `${formatCount(many)} ÷ ${small.size}`;
  return {
    timings: [small.time, large.time, ...times.all()],
    targets: [
      { name: `Look-up, ${growth}`, value: lookUp(large) / lookUp(small), unit: '×', atMost: 1.5 },
      {
        name: `Import time for a name, ${growth}`,
        value: large.time.p50 / many / (small.time.p50 / few),
        unit: '×',
        atMost: 1.5,
      },
      ...(small.time.memoryMb
        ? [
            {
              name: `Import memory, ${growth}`,
              value: large.time.memoryMb! / small.time.memoryMb,
              unit: '×',
              atMost: 1.5,
            },
          ]
        : []),
    ],
  };
};
