import { Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Cell, Reply } from '../../core/reply.ts';
import { askServer, isProblem } from '../client.ts';
import { printable } from '../progress.ts';
import { withServer } from '../server/server.ts';
import type { ServerOptions } from '../server/server.ts';
import { httpUrl, modelsOption, stateOption, withGraphOptions } from './options.ts';
import { withServiceOptions } from './service-options.ts';

const labels = (cells: Cell[]): string => cells.map(({ label }) => label).join(', ');

function replyLines(reply: Reply): string[] {
  const isUnsure = reply.status === 'unsure';
  const standing = reply.reviewed ? 'reviewed' : `${Math.round(100 * reply.confidence)}% sure`;
  return [
    ...(reply.rows.length > 1 ? reply.rows.map(labels) : [isUnsure ? `Unsure. ${reply.text}` : reply.text]),
    ...(reply.truncated ? [`The list was cut at ${reply.rows.length} rows.`] : []),
    ...reply.known.map(({ reading, values }) => `It does hold ${reading}: ${labels(values)}`),
    ...reply.notes,
    ...reply.namesakes.flatMap(({ text, entities }) => [
      `“${text}” may mean:`,
      ...entities.map(
        ({ id, label, description, chosen }) =>
          `  --pin ${id}  ${label}${description ? `, ${description}` : ''}${chosen && !isUnsure ? ' (used)' : ''}`,
      ),
    ]),
    ...(isUnsure
      ? reply.alternatives.map(({ reading }) => `Perhaps: ${reading}`)
      : ['', `Read as: ${reply.reading} (${standing}, ${reply.graph} graph)`, reply.sparql!]),
  ];
}

type Options = ServerOptions & { json?: true; url?: string; file?: string; pin?: string[]; execute: boolean };

function onServer<Result>(options: Options, work: (url: string) => Promise<Result>): Promise<Result> {
  if (options.url) return work(options.url);
  const reviews = !options.file;
  return withServer(
    { ...options, reviews, onlyAsked: true, preload: options.execute },
    ({ url, reviewsAt }) => {
      if (reviews && reviewsAt)
        console.error(`To use the running server's corrections, add --url ${reviewsAt}`);
      return work(url);
    },
  );
}

async function ask(words: string[], options: Options): Promise<void> {
  const { file, execute, pin } = options;
  if (words.length > 0 === (file !== undefined))
    throw new InputError('Give either a question or --file FILE.');
  if (file !== undefined) {
    const { askAll, questionsIn } = await import('../ask/file.ts');
    const cases = await questionsIn(file);
    return onServer(options, (url) => askAll(url, cases, execute));
  }
  const reply = await onServer(options, (url) => askServer(url, { question: words.join(' '), execute, pin }));
  if (options.json) console.log(JSON.stringify(reply, null, 2));
  if (isProblem(reply)) throw new InputError([reply.detail, reply.sparql].filter(Boolean).join('\n'));
  if (!options.json) console.log(printable(replyLines(reply).join('\n')));
}

export const askCommand = (): Command =>
  withServiceOptions(withGraphOptions(new Command('ask')))
    .description('answer a question, or a file of them; needs no running server')
    .argument('[question...]', 'an English question')
    .option('--file <file>', 'questions as text, CSV or a question set; prints a line of JSON for each')
    .option('--no-execute', 'write the query, and do not run it')
    .addOption(
      new Option('--pin <id>', 'the entity that a name means, such as Q90; may be repeated')
        .argParser((id, earlier: string[] = []) => [...earlier, id])
        .conflicts('file'),
    )
    .option('--json', "print the API's whole reply")
    .addOption(
      new Option('--url <url>', 'ask a running server instead')
        .argParser(httpUrl)
        .conflicts(['live', 'sparql']),
    )
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(ask);
