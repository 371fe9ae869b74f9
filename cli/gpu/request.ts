/** Reads and checks an inference request. */
import * as z from 'zod/mini';
import { InputError } from '../../core/errors.ts';
import { MAX_BATCH } from '../../core/inference/batch.ts';
import { fromWire, hasShape, WireTensor } from '../../core/inference/protocol.ts';
import type { Tensor } from '../../core/model/bundle.ts';
import { MAX_PIECES } from '../../core/model/input.ts';
import { parseJson } from '../../core/text/json.ts';
import type { ServedModel } from './served-models.ts';

type Signature = Pick<ServedModel, 'role' | 'inputs' | 'outputs'>;

const Input = z.extend(WireTensor, {
  data: z.optional(WireTensor.shape.data),
  parameters: z.optional(z.object({ binary_data_size: z.optional(z.int().check(z.gte(0))) })),
});

const Body = z.object({
  id: z.optional(z.string()),
  inputs: z.array(Input),
  outputs: z.optional(z.array(z.object({ name: z.string() }))),
});

export interface InferRequest {
  id?: string;
  inputs: Record<string, Tensor>;
  outputs: string[];
}

function parsed(json: Uint8Array): z.infer<typeof Body> {
  try {
    return Body.parse(parseJson(new TextDecoder().decode(json)));
  } catch (cause) {
    const message = 'The body must be JSON with "inputs", each with a name, datatype, shape and data.';
    throw new InputError(message, { cause });
  }
}

/** Triton's binary extension, which tritonclient uses by default: the inputs' bytes follow the JSON, in order. */
function withData(inputs: z.infer<typeof Input>[], binary: Uint8Array): WireTensor[] {
  let end = 0;
  return inputs.map(({ data, parameters, ...input }) => {
    if (data) return { ...input, data };
    const { buffer } = new Uint8Array(binary.subarray(end, (end += parameters?.binary_data_size ?? 0)));
    const Values = input.datatype === 'FP32' ? Float32Array : Int32Array;
    return { ...input, data: Array.from(new Values(buffer, 0, Math.floor(buffer.byteLength / 4))) };
  });
}

function checkedInputs(given: WireTensor[], model: Signature): Record<string, Tensor> {
  const names = model.inputs.map(({ name }) => name).join(', ');
  const entries = model.inputs.map(({ name, datatype, shape }) => {
    const input = given.find((each) => each.name === name);
    if (!input || given.length !== model.inputs.length)
      throw new InputError(`The model takes exactly ${names}.`);
    if (input.datatype !== datatype || !hasShape(input.shape, shape))
      throw new InputError(`${name} must be ${datatype} of shape [${shape}].`);
    if (input.shape.some((length, axis) => shape[axis] === -1 && length > MAX_PIECES))
      throw new InputError(`${name} has an axis longer than ${MAX_PIECES}.`);
    const tensor = fromWire(input);
    if (!tensor)
      throw new InputError(`${name} must hold as many finite ${datatype} numbers as its shape says.`);
    return [name, tensor];
  });
  return Object.fromEntries(entries);
}

/** Rows are padded to be batched, which would hide unequal lengths. And the output has a row for each owner. */
function checkEncoderInputs(inputs: Record<string, Tensor>): void {
  const { dims, data } = inputs.owners!;
  if (dims[0]! > MAX_BATCH) throw new InputError(`A batch holds at most ${MAX_BATCH} questions.`);
  if (!Object.values(inputs).every((input) => hasShape(input.dims, dims)))
    throw new InputError('pieces, cases, hints and owners must have one shape.');
  if (data.some((owner, at) => owner >= dims[1]! || owner < (at % dims[1]! === 0 ? 0 : -1)))
    throw new InputError('An owner is below the number of pieces, and is -1 only for padding at the end.');
}

export function readRequest(
  bytes: Uint8Array,
  jsonLength: string | undefined,
  model: Signature,
): InferRequest {
  const split = jsonLength === undefined ? bytes.length : Number(jsonLength);
  const body = parsed(bytes.subarray(0, split));
  const inputs = checkedInputs(withData(body.inputs, bytes.subarray(split)), model);
  if (model.role === 'encoder') checkEncoderInputs(inputs);
  const known = model.outputs.map(({ name }) => name);
  const outputs = body.outputs?.length ? body.outputs.map(({ name }) => name) : known;
  if (outputs.some((name) => !known.includes(name)))
    throw new InputError(`The model gives only ${known.join(', ')}.`);
  return { id: body.id, inputs, outputs };
}
