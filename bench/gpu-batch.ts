/**
 * The encoder's CPU time with and without batching, which a busy machine disturbs little.
 * Usage: node bench/gpu-batch.ts QUESTIONS.txt
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyBundle } from '../cli/bundle.ts';
import { loadSessions } from '../cli/gpu/sessions.ts';
import { RELEASED_BUNDLE } from '../cli/paths.ts';
import { stacked } from '../core/inference/batch.ts';
import { servedName } from '../core/inference/protocol.ts';
import { encoderInput, readQuestion, wordPieces } from '../core/model/input.ts';

const COUNT = 64;

const { version } = await verifyBundle(RELEASED_BUNDLE);
const { models } = await loadSessions(RELEASED_BUNDLE, version, { device: 'cpu', maxBatch: 32, threads: 1 });
const encoder = models.get(servedName('encoder', version))!;
const pieces = wordPieces(JSON.parse(readFileSync(join(RELEASED_BUNDLE, 'tokenizer.json'), 'utf8')));
const requests = readFileSync(process.argv[2]!, 'utf8')
  .split('\n')
  .filter(Boolean)
  .slice(0, COUNT)
  .map((text) => {
    const input = Object.entries(encoderInput(readQuestion(text), pieces));
    return Object.fromEntries(
      input.map(([name, values]) => [name, stacked(name, [Int32Array.from(values)])]),
    );
  });

// The first two rounds also warm up.
for (const atOnce of [32, 1, 8, 32, 1]) {
  const start = process.cpuUsage();
  for (let at = 0; at < requests.length; at += atOnce)
    await Promise.all(requests.slice(at, at + atOnce).map(encoder.infer));
  const { user, system } = process.cpuUsage(start);
  console.log(
    `${atOnce} at once: ${((user + system) / 1000 / requests.length).toFixed(1)} ms of CPU a question`,
  );
}
