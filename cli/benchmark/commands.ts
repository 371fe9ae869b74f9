/** The commands that read questions, each with no server running. */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { formatCount } from '../progress.ts';
import { timeCommand } from './processes.ts';
import type { Part, Setup } from './setup.ts';

/** A question set of any size. Past the last pair they repeat, each with a number that keeps it from merging. */
async function questionSet({ pairs, scratch }: Setup, count: number): Promise<string> {
  const file = join(await scratch(), 'questions.jsonl');
  const lines = Array.from({ length: count }, (_, at) => {
    const { question, query } = pairs[at % pairs.length]!;
    return `${JSON.stringify({ question: at < pairs.length ? question : `${question} ${at}`, query })}\n`;
  });
  await writeFile(file, lines.join(''));
  return file;
}

export const commands: Part = async (setup) => {
  const on = (state: string): string[] => ['--state', state, '--models', setup.models];
  const starter = await setup.scratch();
  const question = ['ask', 'Where was Gabriela Mistral born?', ...on(starter)];
  const first = await timeCommand('ask, in a new state folder', question);
  const again = await timeCommand('ask, on the starter graph', question, 3);
  const timings = [first, again];

  const batches = [
    { name: 'ask --no-execute --file', count: 30, state: async () => setup.state },
    // It keeps its findings in the state folder, and so runs in one of its own.
    { name: 'evaluate', count: 30, state: setup.scratch },
    { name: 'dataset import --no-predict', count: 300, state: setup.scratch },
  ];
  for (const { name, count, state } of batches) {
    for (const size of setup.full ? [5 * count, 50 * count] : [count, 10 * count]) {
      const title = `${name}, ${formatCount(size)} questions`;
      setup.report(title);
      timings.push(
        await timeCommand(title, [...name.split(' '), await questionSet(setup, size), ...on(await state())]),
      );
    }
  }
  return {
    timings,
    targets: [{ name: '`quiddity ask` on the starter graph', value: again.p50, unit: ' ms', atMost: 3000 }],
  };
};
