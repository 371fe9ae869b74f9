/** Whether one Worker's memory stays flat over many requests of every kind. */
import { pick, seededRandom } from '../../core/dataset/random.ts';
import { formatCount } from '../progress.ts';
import { Samples } from './figures.ts';
import { ask, modelOf, send } from './http.ts';
import { longQuestion, tokenizerOf } from './long-questions.ts';
import { HEAP_LIMIT_MB, newestWorkerd, withHeapLimit } from './processes.ts';
import { startProduct } from './setup.ts';
import type { Part } from './setup.ts';

const CHECKPOINTS = 4;

export const memory: Part = async (setup) => {
  const { questions } = setup;
  const [count, random, piecesOf] = [
    setup.full ? 20_000 : 2000,
    seededRandom(1),
    await tokenizerOf(setup.models),
  ];
  await using product = await withHeapLimit(() => startProduct(setup));
  const workerd = newestWorkerd();
  setup.report('Loading the graph');
  await product.loadGraph();

  let asked = 0;
  const unasked = (): string => questions[asked % questions.length] + ' '.repeat(asked++ / questions.length);
  const anyWord = (): string =>
    encodeURIComponent(pick(pick(questions, random)!.split(' '), random)!.slice(0, 50));
  const api = `${product.url}/api`;
  const kinds: [share: number, request: () => Promise<unknown>][] = [
    [20, () => ask(product, unasked())],
    [5, () => ask(product, unasked(), true)],
    [1, () => ask(product, longQuestion(questions, asked++, piecesOf))],
    [30, () => ask(product, pick(questions.slice(0, 20), random)!)],
    [15, () => send(`${api}/review/search?q=${anyWord()}`)],
    [5, () => send(`${api}/review/next`, {})],
    [4, () => send(`${api}/progress`)],
    [10, () => send(product.url)],
    [10, () => send(`${api}/ask`, { question: 7 }, [400])],
  ];
  const mix = kinds.flatMap(([share, request]) => Array<typeof request>(share).fill(request));

  const times = new Samples();
  const [heaps, residents]: [number[], number[]] = [[], []];
  for (let done = 1; done <= count; done++) {
    setup.report(`Request ${formatCount(done)} of ${formatCount(count)}`);
    await times.time('Mixed requests', pick(mix, random)!);
    if (done % (count / CHECKPOINTS) !== 0) continue;
    heaps.push((await modelOf(product)).heapBytes / 2 ** 20);
    residents.push(Math.round(workerd.residentMb()));
  }
  return {
    timings: times.all(workerd.peakMb()),
    targets: [
      {
        name: `Wasm heap after ${formatCount(count)} requests`,
        value: heaps.at(-1)!,
        unit: ' MiB',
        atMost: 64,
      },
      {
        name: 'Its growth after the first quarter',
        value: heaps.at(-1)! - heaps[0]!,
        unit: ' MiB',
        atMost: 0,
      },
    ],
    notes: [
      `The JavaScript heap was limited to ${HEAP_LIMIT_MB} MB. After each quarter, workerd held ${residents.join(', ')} MB.`,
    ],
  };
};
