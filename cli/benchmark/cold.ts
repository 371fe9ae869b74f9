/** A new Worker's first requests. */
import { Samples } from './figures.ts';
import { ask, modelOf, send } from './http.ts';
import { newestWorkerd } from './processes.ts';
import { startProduct } from './setup.ts';
import type { Part } from './setup.ts';

const WHOLE = 'From the start to the first reply';

export const coldStart: Part = async (setup) => {
  const [times, reviews] = [new Samples(), await setup.scratch()];
  let isLoadedEarly;
  {
    await using product = await startProduct(setup, { reviews });
    await times.time('The first page', () => send(product.url));
    await times.time('The first case to review', () => send(`${product.url}/api/review/next`, {}));
    isLoadedEarly = (await modelOf(product)).loaded;
  }
  for (const question of setup.questions.slice(0, setup.full ? 15 : 5)) {
    await using product = await startProduct(setup, { reviews });
    // An upper bound on evaluating the Worker's script, since Miniflare's own services start with it.
    const starting = newestWorkerd().cpuMs();
    times.add('The start of workerd, CPU time', starting);
    await times.time('The first question', () => ask(product, question));
    times.add(WHOLE, starting + times.get('The first question')!.at(-1)!);
  }
  return {
    timings: times.all(),
    targets: [
      { name: 'Cold start to the first reply', value: times.of(WHOLE).p50, unit: ' ms', atMost: 1000 },
      { name: 'Models loaded for a page or a review', value: Number(isLoadedEarly), unit: '', atMost: 0 },
    ],
  };
};
