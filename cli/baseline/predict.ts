/** A baseline's predictions, as the lines that `quiddity evaluate --predictions` reads. */
import { createInterface } from 'node:readline';
import type { RawCase } from '../../core/dataset/case.ts';
import { itemOf } from '../../core/metrics/item.ts';
import { readQuery, templateOf } from '../../core/metrics/written.ts';
import { tokenTexts } from '../../core/text/tokens.ts';
import { formatCount, progress } from '../progress.ts';
import { succeed } from '../train/python.ts';
import type { Model } from './folder.ts';
import { normalizedLine } from './normalize.ts';
import { startTask } from './python.ts';
import type { Baseline } from './python.ts';

/** The gold line. The model only says how probable it finds it, for perplexity. */
function targetOf(raw: RawCase, model: Model): string | undefined {
  if (model === 'tagger' || !raw.sparql) return undefined;
  const gold = readQuery(raw.sparql, false, raw.lcquad !== undefined);
  return gold.query && (model === 'query' ? gold : templateOf(gold)).words.join(' ');
}

export async function predictionsOf(baseline: Baseline, cases: RawCase[]): Promise<object[]> {
  const questions = cases.map((raw) => ({
    // An export's questions are tokenized.
    source: normalizedLine(tokenTexts(raw.question!).join(' ')),
    target: targetOf(raw, baseline.model),
  }));
  const python = await startTask('predict', baseline, ['pipe', 'pipe', 2]);
  // If Python stops early, its exit says so.
  python.stdin!.on('error', () => {}).end(JSON.stringify(questions));
  const predictions: object[] = [];
  const shown = progress();
  createInterface(python.stdout!).on('line', (line) => {
    const { question, id, raw } = itemOf(cases[predictions.length]!);
    predictions.push({ question, id, source: raw.source, ...JSON.parse(line) });
    shown.update(`Predicting: ${formatCount(predictions.length)} of ${formatCount(cases.length)}`);
  });
  await succeed(python, 'The model stopped before it had read every question.').finally(shown.done);
  return predictions;
}
