/** Gathers each system's predictions: the product's, a server's, and those in files. */
import { parse } from 'node:path';
import { InputError } from '../../core/errors.ts';
import type { Item } from '../../core/metrics/item.ts';
import { readPredictions } from '../../core/metrics/prediction-file.ts';
import type { Prediction } from '../../core/metrics/prediction.ts';
import { readText, writeWhole } from '../dataset/files.ts';
import type { StoredGraph } from '../graph/store.ts';
import { askGerbilServer } from './gerbil.ts';
import type { EvaluateOptions } from './options.ts';
import { askProduct } from './product.ts';
import { firstFew } from './report/format.ts';
import { withFilledTemplates } from './stages/outside.ts';

export interface System {
  name: string;
  predictions: Map<Item, Prediction>;
}

export const scoresProduct = ({ product, predictions, url }: EvaluateOptions): boolean =>
  product ?? !(predictions || url);

async function readFile(file: string, items: Item[], { note }: EvaluateOptions) {
  const text = await readText(file);
  try {
    const { predictions, unmatched, repeated } = readPredictions(text, items);
    if (unmatched.length > 0)
      note(`Lines of ${file} that name none of the questions: ${firstFew(unmatched)}.`);
    if (repeated.length > 0) note(`Lines of ${file} left out as repeats: ${firstFew(repeated)}.`);
    return predictions;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`Cannot read ${file}: ${error.message}.`) : error;
  }
}

/** Files that are joined by a comma make one system. */
export async function readSystem(argument: string, items: Item[], options: EvaluateOptions): Promise<System> {
  const files = argument.split(',');
  const predictions = new Map<Item, Prediction>();
  for (const file of files) {
    for (const [item, given] of await readFile(file, items, options))
      predictions.set(item, { ...predictions.get(item), ...given });
  }
  return { name: files.map((file) => parse(file).name).join('+'), predictions };
}

/** The product comes first, then the server, then the files in their order. */
export async function gatherSystems(
  items: Item[],
  graph: StoredGraph,
  options: EvaluateOptions,
): Promise<System[]> {
  const { predictions: files = [], url } = options;
  // Files are read before any long work, so that a faulty one is found at once.
  const read: System[] = [];
  for (const file of files) read.push(await readSystem(file, items, options));
  const systems: System[] = [];
  if (scoresProduct(options))
    systems.push({ name: 'Quiddity', predictions: await askProduct(items, graph, options) });
  if (url) systems.push({ name: new URL(url).host, predictions: await askGerbilServer(url, items, options) });
  for (const [at, { name, predictions }] of read.entries()) {
    const isTaken = [...systems, ...read.slice(at + 1)].some((other) => other.name === name);
    systems.push({
      name: isTaken ? files[at]! : name,
      predictions: await withFilledTemplates(predictions, graph, options),
    });
  }
  return systems;
}

export function savePredictions(file: string, { predictions }: System): Promise<void> {
  const lines = [...predictions].map(([{ id, question, raw }, prediction]) =>
    JSON.stringify({ source: raw.source, id, question, ...prediction }),
  );
  return writeWhole(file, `${lines.join('\n')}\n`);
}
