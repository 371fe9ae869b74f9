/** Asks every question of a file, and writes a line of JSON for each as it comes. */
import { once } from 'node:events';
import type { RawCase } from '../../core/dataset/case.ts';
import { InputError } from '../../core/errors.ts';
import { readUpload } from '../../core/review/upload.ts';
import { askServer, isProblem } from '../client.ts';
import { fileAt } from '../dataset/files.ts';
import { formatCount, printable, withProgress } from '../progress.ts';

export async function questionsIn(file: string): Promise<RawCase[]> {
  const { cases, findings } = readUpload(await fileAt(file));
  for (const { position, detail } of findings) console.error(printable(`Left out ${position}: ${detail}`));
  return cases;
}

/** A question that fails has its line too, so that the lines stay in step with the file. */
export async function askAll(url: string, cases: RawCase[], execute: boolean): Promise<void> {
  let failed = 0;
  for (const { id, question } of withProgress('Asking', cases)) {
    const reply = await askServer(
      url,
      { question: question ?? '', execute, reviewed: false },
      { isPatient: true },
    );
    if (isProblem(reply)) {
      if (reply.status === 401) throw new InputError(reply.detail);
      failed++;
    }
    const line = isProblem(reply) ? { id, question, status: 'failed', problem: reply } : { id, ...reply };
    if (!process.stdout.write(`${JSON.stringify(line)}\n`)) await once(process.stdout, 'drain');
  }
  if (failed > 0) {
    // Set rather than thrown, since an exit at once could cut the last lines off a pipe.
    process.exitCode = 1;
    console.error(
      `${formatCount(failed)} of ${formatCount(cases.length)} questions failed: see "problem" in their lines.`,
    );
  }
}
