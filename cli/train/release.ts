/** Makes a bundle of the trained models: calibrates it, and checks what quantization cost. */
import { copyFile, readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Case } from '../../core/dataset/case.ts';
import { InputError } from '../../core/errors.ts';
import { isOverLimit, MIN_VALIDATION_CASES } from '../../core/metrics/gate.ts';
import { isExactMatch } from '../../core/metrics/score.ts';
import { BUNDLE_FORMAT } from '../../core/model/bundle.ts';
import type { Calibration, Manifest } from '../../core/model/bundle.ts';
import { UNCALIBRATED } from '../../core/model/confidence.ts';
import { readQuestion } from '../../core/model/input.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';
import { loadModels } from '../../functions/pipeline/models.ts';
import { findReadings } from '../../functions/pipeline/readings.ts';
import { copyBundle, fitsEdge, writeManifest } from '../bundle.ts';
import { openPipeline } from '../evaluate/stages/models.ts';
import { predict } from '../evaluate/predict.ts';
import { withEmbeddedGraph } from '../graph/embedded.ts';
import type { StoredGraph } from '../graph/store.ts';
import { withProgress } from '../progress.ts';
import { withServer } from '../server/server.ts';
import type { ServerOptions } from '../server/server.ts';
import { calibrate, fitNatural, isRight, ranked, trialsOf } from './calibrate.ts';
import type { Trial } from './calibrate.ts';
import type { TrainingData } from './data.ts';
import type { Trainer } from './python.ts';
import { pytorchRuntime } from './pytorch.ts';

interface Release {
  work: string;
  out: string;
  state: string;
  trainer: Trainer;
  lexicon: Lexicon;
  graph: StoredGraph;
  data: TrainingData;
  training: Manifest['training'];
  /** That of the bundle continued from. */
  inherited?: Calibration;
}

const isMatch = ({ queries }: Case, query: Query | undefined): boolean =>
  isExactMatch({ gold: { query: queries[0], mentions: [] }, predicted: { query, mentions: [] } });

/** For each case, whether the served bundle's query is an exact match. */
export const rightAnswers = (server: ServerOptions, cases: Case[], task: string): Promise<boolean[]> =>
  withServer(server, async ({ url }) => {
    const answers = [];
    for (const item of withProgress(task, cases))
      answers.push(isMatch(item, (await predict(url, item.question)).query));
    return answers;
  });

/** For a bundle that only the GPU tier can hold. */
async function rightInProcess({ graph, state, data }: Release, bundle: string): Promise<boolean[]> {
  const { models, lexicon } = await openPipeline(graph, { state, models: bundle });
  const answers = [];
  for (const item of withProgress('Validating as int8', data.valid)) {
    const [best] = await findReadings(models, lexicon, readQuestion(item.question));
    answers.push(isMatch(item, best?.isComplete ? best.query : undefined));
  }
  return answers;
}

async function pytorchTrials({ work, trainer, lexicon, data }: Release): Promise<Trial[]> {
  const child = trainer.serve();
  try {
    const manifest = { format: BUNDLE_FORMAT, version: 'pytorch', calibration: UNCALIBRATED };
    const readJson = async (path: string): Promise<unknown> =>
      JSON.parse(await readFile(join(work, path), 'utf8'));
    const runtime = Promise.resolve(pytorchRuntime(child));
    return await trialsOf(await loadModels({ manifest, readJson, runtime }, lexicon), lexicon, data);
  } finally {
    child.kill();
  }
}

async function calibrationFor({ graph, inherited }: Release, trials: Trial[]): Promise<Calibration> {
  // A short run changes too little to call for other weights, and its data may have too few cases to fit them.
  if (inherited)
    return trials.length < MIN_VALIDATION_CASES
      ? inherited
      : { ...inherited, ...fitNatural(trials, inherited.words) };
  return graph.embeddable
    ? withEmbeddedGraph(graph, (embedded) => calibrate(trials, embedded))
    : calibrate(trials);
}

export async function release(options: Release): Promise<Manifest> {
  const {
    work,
    out,
    state,
    data: { valid },
    training,
  } = options;
  const bundle = join(work, 'onnx');
  for (const name of ['vocabulary.json', 'tokenizer.json'])
    await copyFile(join(work, name), join(bundle, name));
  const paths = (await readdir(bundle)).filter((name) => name !== 'manifest.json');
  const trials = await pytorchTrials(options);
  const calibration = await calibrationFor(options, trials);
  const draft = await writeManifest(bundle, paths, { calibration, training });

  const served = fitsEdge(draft)
    ? await rightAnswers({ state, models: bundle }, valid, 'Validating in workerd')
    : await rightInProcess(options, bundle);
  const rightAsInt8 = served.filter(Boolean).length;
  const share = (count: number): number => Number(((100 * count) / valid.length).toFixed(2));
  const rightInPytorch = trials.filter((trial) => isRight(trial, ranked(trial, calibration.words)[0])).length;
  const validation = { questions: valid.length, pytorch: share(rightInPytorch), int8: share(rightAsInt8) };
  const manifest = await writeManifest(bundle, paths, { calibration, training, validation });
  if (isOverLimit(rightInPytorch - rightAsInt8, valid.length)) {
    throw new InputError(
      `Quantizing cost too much: exact match fell from ${validation.pytorch} to ${validation.int8}. The bundle was left in ${bundle}.`,
    );
  }
  await copyBundle(bundle, out);
  return manifest;
}
