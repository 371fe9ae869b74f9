/** Sends the validation cases that a system got wrong to the review queue. */
import { normalizedRow } from '../../core/dataset/formats/normalized.ts';
import { InputError } from '../../core/errors.ts';
import type { Item } from '../../core/metrics/item.ts';
import { isRight } from '../../core/metrics/trial.ts';
import type { Trial } from '../../core/metrics/trial.ts';
import { uploadFiles } from '../../core/review/upload.ts';
import { callServer } from '../client.ts';
import { formatCount, progress } from '../progress.ts';
import { withReviews } from '../server/server.ts';
import type { EvaluateOptions } from './options.ts';

/** Published test files name no split, so a row must say that it is for validation. */
export function refuseAllButValidation(items: Item[]): void {
  const other = items.find(({ raw }) => raw.split !== 'valid');
  if (!other) return;
  throw new InputError(
    `--review takes only validation cases, such as an export's normalized/valid.json: correcting a test case would ` +
      `spoil the test. The split of ${other.raw.source}, ${other.raw.position} is ${other.raw.split ?? 'not given'}.`,
  );
}

export async function sendToReview(trials: Trial[], options: EvaluateOptions): Promise<string> {
  const rows = trials.flatMap((trial, at) => {
    const { id, question, query, mentions, raw } = trial.gold;
    if (!query || isRight(trial)) return [];
    const { source, licence } = raw;
    return normalizedRow({ source, id, question, licence, split: 'valid', queries: [query], mentions }, at);
  });
  if (rows.length === 0) return 'No case failed, so none was sent to review.';
  const file = { name: 'failed.json', bytes: new TextEncoder().encode(JSON.stringify(rows)) };
  const line = progress();
  // Here `url` is the server under test, which must not be sent our cases.
  const { added, known } = await withReviews({ ...options, url: undefined }, (url) =>
    uploadFiles([file], {
      post: async (path, body) =>
        (await callServer(new URL(path, url), { method: 'POST', body: JSON.stringify(body) })).json(),
      onProgress: (_, done, total) => line.update(`Sending to review: ${done} of ${total}`),
    }),
  ).finally(line.done);
  return `Failed cases sent to review: ${formatCount(added)} new, and ${formatCount(known)} that were there already.`;
}
