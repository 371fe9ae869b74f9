/** Writes a bundle as a Triton model repository. */
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../core/errors.ts';
import { MAX_BATCH } from '../../core/inference/batch.ts';
import { verifyBundle } from '../bundle.ts';
import { servedModels } from './served-models.ts';
import type { Port, ServedModel } from './served-models.ts';

function configOf({ name, role, inputs, outputs }: ServedModel): string {
  const isBatched = role === 'encoder';
  // Triton leaves the batch axis out of `dims`, and calls the protocol's BYTES a string.
  const port =
    (kind: string) =>
    ({ name, datatype, shape }: Port) =>
      `${kind} { name: "${name}" data_type: TYPE_${datatype.replace('BYTES', 'STRING')} dims: [${shape.slice(Number(isBatched)).join(', ')}] }`;
  return [
    `name: "${name}"`,
    'backend: "onnxruntime"',
    `max_batch_size: ${isBatched ? MAX_BATCH : 0}`,
    ...inputs.map(port('input')),
    ...outputs.map(port('output')),
    ...(isBatched ? ['dynamic_batching { }'] : []),
    ...(role === 'bundle' ? ['instance_group { kind: KIND_CPU }'] : []),
    '',
  ].join('\n');
}

/** Returns the models' names. */
export async function writeTritonRepository(bundle: string, out: string): Promise<string[]> {
  const { version } = await verifyBundle(bundle);
  await mkdir(out, { recursive: true });
  if ((await readdir(out)).length > 0) throw new InputError(`${out} is not empty. Name a new folder.`);
  const names = [];
  for await (const model of servedModels(bundle, version)) {
    const folder = join(out, model.name);
    await mkdir(join(folder, '1'), { recursive: true });
    await writeFile(join(folder, '1/model.onnx'), model.onnx);
    await writeFile(join(folder, 'config.pbtxt'), configOf(model));
    names.push(model.name);
  }
  return names;
}
