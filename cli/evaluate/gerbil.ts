/** Questions a server as GERBIL QA does. */
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { QaldAnswers } from '../../core/metrics/answers.ts';
import type { Item } from '../../core/metrics/item.ts';
import type { Prediction } from '../../core/metrics/prediction.ts';
import { asGraphError, GraphError } from '../../functions/graph/error.ts';
import { exchange, jsonOf } from '../../functions/graph/exchange.ts';
import { withProgress } from '../progress.ts';
import { openJournal } from './journal.ts';
import type { EvaluateOptions } from './options.ts';
import { firstFew } from './report/format.ts';

const DEADLINE_MS = 300_000;
const MAX_WAITS = 3;
const MAX_WAIT_SECONDS = 120;
const MAX_FAILURES_IN_A_ROW = 10;

const Reply = z.object({
  questions: z.array(
    z.object({
      query: z.object({ sparql: z.string().nullish() }).nullish(),
      answers: QaldAnswers.nullish(),
    }),
  ),
});

async function ask(url: string, question: string, waits = 0): Promise<Prediction> {
  const headers = {
    accept: 'application/json',
    'content-type': 'application/x-www-form-urlencoded; charset=UTF-8',
  };
  // GERBIL does not encode the question, and servers are written to suit it.
  const post = { method: 'POST', body: `query=${question}&lang=en` };
  const reply = await exchange(
    { url, headers, deadlineMs: DEADLINE_MS },
    { fetch: (target, init) => fetch(target, { ...init, ...post }) },
  );
  if (reply.status >= 400 && reply.retryAfter! <= MAX_WAIT_SECONDS && waits < MAX_WAITS) {
    await setTimeout(1000 * reply.retryAfter!);
    return ask(url, question, waits + 1);
  }
  const { data } = Reply.safeParse(jsonOf('The server', reply));
  if (!data) throw new GraphError(502, 'The server did not answer in QALD’s JSON.');
  const { query, answers } = data.questions[0] ?? {};
  return { ...(query?.sparql && { sparql: [query.sparql] }), answers: answers ?? [] };
}

/** A question that fails has no prediction. As in GERBIL, failures on more than a quarter end the run. */
export async function askGerbilServer(
  url: string,
  items: Item[],
  options: EvaluateOptions,
): Promise<Map<Item, Prediction>> {
  const journal = openJournal<Prediction>(options, { kind: 'server', identity: url, isOutside: true });
  const failures: string[] = [];
  let inARow = 0;
  for (const { id, question } of withProgress('Asking the server', items)) {
    if (journal.has(question)) continue;
    try {
      journal.add(question, await ask(url, question));
      inARow = 0;
    } catch (error) {
      const { message } = asGraphError(error);
      failures.push(`${id} (${message})`);
      if (++inARow === MAX_FAILURES_IN_A_ROW || failures.length > items.length / 4)
        throw new InputError(`${message} Too many questions failed. Run the command again to go on.`);
    }
  }
  if (failures.length > 0) options.note(`Questions that the server failed on: ${firstFew(failures)}.`);
  journal.finish();
  return new Map(
    items.flatMap((item) => (journal.has(item.question) ? [[item, journal.get(item.question)!]] : [])),
  );
}
