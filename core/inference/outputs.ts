/** What each model must give back. The stages index by these values, so a remote server's are checked first. */
import type { ModelName, Writable, Tensor } from '../model/bundle.ts';
import { hasShape } from './protocol.ts';

type Tensors = Record<string, Tensor | undefined>;
type Rule = (tensor: Tensor) => boolean;

const floats =
  (...shape: number[]): Rule =>
  ({ type, dims }) =>
    type === 'float32' && hasShape(dims, shape);

const logProbabilities =
  (...shape: number[]): Rule =>
  (tensor) =>
    floats(...shape)(tensor) && tensor.data.every((value) => value < 1e-3);

const placesIn =
  (list: unknown[], ...shape: number[]): Rule =>
  ({ type, dims, data }) =>
    type === 'int32' && hasShape(dims, shape) && data.every((at) => at >= 0 && at < list.length);

function rulesFor(
  model: ModelName,
  inputs: Tensors,
  outputs: Tensors,
  vocabulary: Writable,
): Record<string, Rule> {
  const gaps = inputs.gaps?.dims[0] ?? 0;
  const scored = outputs.scores?.dims ?? [];
  switch (model) {
    case 'encoder':
      return { states: floats(Math.max(...inputs.owners!.data) + 1, -1) };
    case 'shapes':
      return { scores: logProbabilities(-1), fragments: placesIn(vocabulary.fragments, ...scored, -1) };
    case 'properties':
      return { scores: logProbabilities(gaps, -1), properties: placesIn(vocabulary.properties, ...scored) };
    case 'tagger':
      return { tags: floats(gaps, inputs.states!.dims[0]! - 1, 2), absent: floats(gaps) };
    case 'ranker':
      return { scores: logProbabilities(inputs.spans!.dims[0]!, inputs.features!.dims[1]! + 1) };
  }
}

/** The name of an output that is missing or cannot be right. */
export function faultyOutput(
  model: ModelName,
  inputs: Tensors,
  outputs: Tensors,
  vocabulary: Writable,
): string | undefined {
  const rules = Object.entries(rulesFor(model, inputs, outputs, vocabulary));
  return rules.find(([name, holds]) => !outputs[name] || !holds(outputs[name]))?.[0];
}
