/** The generation alone of two other systems, in PyTorch on one thread, against a whole question of ours. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { pythonFor, start, succeed } from '../train/python.ts';
import { Samples, timing } from './figures.ts';
import { ask } from './http.ts';
import { startProduct } from './setup.ts';
import type { Pair, Part } from './setup.ts';

const WARM_UP = 150;
const PEERS = { convs2s: 'ConvS2S, beam of 5', 't5-small': 'T5-small, beam of 3' };
const OURS = 'Quiddity, the whole request';

async function peerTimes(python: string, pairs: Pair[]): Promise<Record<string, number[]>> {
  const child = start(python, ['-m', 'thesis.peers'], ['pipe', 'pipe', 2]);
  const items = pairs.map(({ question, query }) => ({
    question,
    query: query.replace(/PREFIX\s+\w*:\s*<[^>]*>/gi, '').trim(),
  }));
  // If it ends early, its exit status tells of that.
  child.stdin!.on('error', () => {}).end(JSON.stringify(items));
  const times = json(child.stdout!).catch(() => {});
  await succeed(
    child,
    'The peers could not be timed. T5-small is downloaded from Hugging Face on first use.',
  );
  return (await times) as Record<string, number[]>;
}

export const peers: Part = async (setup) => {
  if (!process.env.QUIDDITY_PYTHON && !existsSync(resolve(setup.state, 'python')))
    return {
      notes: [
        'The peers were left out. They need QUIDDITY_PYTHON, or the Python that `quiddity train` sets up.',
      ],
    };
  const count = setup.full ? 30 : 7;
  const [pairs, others] = [setup.pairs.slice(0, count), setup.pairs.slice(count, count + WARM_UP)];
  const times = new Samples();
  {
    await using product = await startProduct(setup);
    for (const { question } of others) await ask(product, question);
    for (const { question } of pairs) await times.time(OURS, () => ask(product, question));
  }
  setup.report('Generating with the peers');
  const theirs = await peerTimes(await pythonFor(setup.state, 'python'), pairs);
  const timings = Object.entries(PEERS).map(([peer, name]) => timing(name, theirs[peer]!));
  const ours = times.of(OURS);
  return {
    timings: [ours, ...timings],
    targets: timings.map(({ name, p50 }) => ({
      name: `${name} ÷ warm question`,
      value: p50 / ours.p50,
      unit: '×',
      atLeast: 10,
    })),
  };
};
