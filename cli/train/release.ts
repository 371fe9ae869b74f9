/** Makes a bundle of the trained models: calibrates it, and checks what quantization cost. */
import { copyFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Case } from '../../core/dataset/case.ts';
import { InputError } from '../../core/errors.ts';
import { isOverLimit, MIN_VALIDATION_CASES } from '../../core/metrics/gate.ts';
import { isExactMatch } from '../../core/metrics/score.ts';
import { BUNDLE_FORMAT } from '../../core/model/bundle.ts';
import type { Calibration, Manifest } from '../../core/model/bundle.ts';
import { fitCalibration, UNCALIBRATED } from '../../core/model/confidence.ts';
import { readQuestion } from '../../core/model/input.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';
import { loadModels } from '../../functions/pipeline/models.ts';
import { findReadings } from '../../functions/pipeline/readings.ts';
import { copyBundle, writeManifest } from '../bundle.ts';
import { predict } from '../evaluate/predict.ts';
import { withProgress } from '../progress.ts';
import { withServer } from '../server/server.ts';
import type { ServerOptions } from '../server/server.ts';
import type { Trainer } from './python.ts';
import { pytorchRuntime } from './pytorch.ts';

interface Release {
  work: string;
  out: string;
  state: string;
  trainer: Trainer;
  lexicon: Lexicon;
  valid: Case[];
  training: Manifest['training'];
  /** That of the bundle continued from, which is kept when there are too few cases to fit another. */
  inherited?: Calibration;
}

const isRight = ({ queries }: Case, query: Query | undefined): boolean =>
  isExactMatch({ gold: { query: queries[0], mentions: [] }, predicted: { query, mentions: [] } });

/** For each case, whether the served bundle's query is an exact match. */
export const rightAnswers = (server: ServerOptions, cases: Case[], task: string): Promise<boolean[]> =>
  withServer(server, async ({ url }) => {
    const answers = [];
    for (const item of withProgress(task, cases))
      answers.push(isRight(item, (await predict(url, item.question)).query));
    return answers;
  });

async function pytorchOutcomes({
  work,
  trainer,
  lexicon,
  valid,
}: Release): Promise<{ probability: number; isRight: boolean }[]> {
  const child = trainer.serve();
  try {
    const manifest = { format: BUNDLE_FORMAT, version: 'pytorch', calibration: UNCALIBRATED };
    const readJson = async (path: string): Promise<unknown> =>
      JSON.parse(await readFile(join(work, path), 'utf8'));
    const models = await loadModels(
      { manifest, readJson, runtime: Promise.resolve(pytorchRuntime(child)) },
      lexicon,
    );
    const outcomes = [];
    for (const item of withProgress('Validating in PyTorch', valid)) {
      const [best] = await findReadings(models, lexicon, readQuestion(item.question));
      if (best?.isComplete)
        outcomes.push({ probability: best.probability, isRight: isRight(item, best.query) });
    }
    return outcomes;
  } finally {
    child.kill();
  }
}

export async function release(options: Release): Promise<Manifest> {
  const { work, out, state, valid, training, inherited } = options;
  const bundle = join(work, 'onnx');
  for (const name of ['vocabulary.json', 'tokenizer.json'])
    await copyFile(join(work, name), join(bundle, name));
  const paths = (await readdir(bundle)).filter((name) => name !== 'manifest.json');
  const outcomes = await pytorchOutcomes(options);
  const calibration =
    inherited && outcomes.length < MIN_VALIDATION_CASES ? inherited : fitCalibration(outcomes);
  await writeManifest(bundle, paths, { calibration, training });

  const served = await rightAnswers({ state, models: bundle }, valid, 'Validating in workerd');
  const rightInWorkerd = served.filter(Boolean).length;
  const share = (count: number): number => Number(((100 * count) / valid.length).toFixed(2));
  const rightInPytorch = outcomes.filter((outcome) => outcome.isRight).length;
  const validation = { questions: valid.length, pytorch: share(rightInPytorch), int8: share(rightInWorkerd) };
  const manifest = await writeManifest(bundle, paths, { calibration, training, validation });
  if (isOverLimit(rightInPytorch - rightInWorkerd, valid.length)) {
    throw new InputError(
      `Quantizing cost too much: exact match fell from ${validation.pytorch} to ${validation.int8}. The bundle was left in ${bundle}.`,
    );
  }
  await copyBundle(bundle, out);
  return manifest;
}
