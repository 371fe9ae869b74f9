import { Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import { decodeQuery } from '../../core/export/fairseq.ts';
import { printQuery } from '../../core/query/print.ts';
import { readText } from '../dataset/files.ts';
import { printable } from '../progress.ts';

async function decode(file: string): Promise<void> {
  const lines = (await readText(file)).match(/[^\n]*\n|[^\n]+/g) ?? [];
  for (const [at, line] of lines.entries()) {
    try {
      console.log(printQuery(decodeQuery(line)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      console.log();
      console.error(printable(`Line ${at + 1}: ${error.message}`));
      process.exitCode = 1;
    }
  }
}

export const decodeCommand = (): Command =>
  new Command('decode')
    .description('print the queries or templates of a fairseq file as SPARQL, line for line')
    .argument('<file>', "an export's .sparql or .template file, or a model's output")
    .action(decode);
