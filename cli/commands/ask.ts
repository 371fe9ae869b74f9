import { Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Cell, Reply } from '../../core/reply.ts';
import { askServer, isProblem } from '../client.ts';
import { printable } from '../progress.ts';
import { withServer } from '../server/server.ts';
import type { ServerOptions } from '../server/server.ts';
import { httpUrl, modelsOption, stateOption, withGraphOptions } from './options.ts';

const labels = (cells: Cell[]): string => cells.map(({ label }) => label).join(', ');

function replyLines(reply: Reply): string[] {
  const isUnsure = reply.status === 'unsure';
  return [
    ...(reply.rows.length > 1 ? reply.rows.map(labels) : [isUnsure ? `Unsure. ${reply.text}` : reply.text]),
    ...(reply.truncated ? [`The list was cut at ${reply.rows.length} rows.`] : []),
    ...reply.known.map(({ reading, values }) => `It does hold ${reading}: ${labels(values)}`),
    ...reply.notes,
    ...(isUnsure
      ? reply.alternatives.map(({ reading }) => `Perhaps: ${reading}`)
      : [
          '',
          `Read as: ${reply.reading} (${Math.round(100 * reply.confidence)}% sure, ${reply.graph} graph)`,
          reply.sparql!,
        ]),
  ];
}

async function ask(words: string[], options: ServerOptions & { json?: true; url?: string }): Promise<void> {
  const send = ({ url }: { url: string }) => askServer(url, { question: words.join(' '), execute: true });
  const reply = await (options.url ? send({ url: options.url }) : withServer(options, send));
  if (options.json) console.log(JSON.stringify(reply, null, 2));
  if (isProblem(reply)) throw new InputError([reply.detail, reply.sparql].filter(Boolean).join('\n'));
  if (!options.json) console.log(printable(replyLines(reply).join('\n')));
}

export const askCommand = (): Command =>
  withGraphOptions(new Command('ask'))
    .description('answer one question; needs no running server')
    .argument('<question...>', 'an English question')
    .option('--json', "print the API's whole reply")
    .addOption(
      new Option('--url <url>', 'ask a running server instead')
        .argParser(httpUrl)
        .conflicts(['live', 'sparql']),
    )
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(ask);
