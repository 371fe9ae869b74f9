/** A client of the Open Inference Protocol. It asks only for inferences, in JSON, which every server can give. */
import * as z from 'zod/mini';
import { stacked, statesOf } from '../../core/inference/batch.ts';
import { faultyOutput } from '../../core/inference/outputs.ts';
import {
  BUNDLE_FILES,
  BUNDLE_MODEL,
  fromWire,
  hasShape,
  servedName,
  toWire,
  WireTensor,
} from '../../core/inference/protocol.ts';
import { tensor } from '../../core/model/bundle.ts';
import type { Runtime, Tensor, Writable } from '../../core/model/bundle.ts';
import { fetchJson, ServiceError } from '../outside/fetch-json.ts';
import type { GpuSettings } from './gpu-settings.ts';

const InferReply = z.object({ outputs: z.array(WireTensor) });

export interface GpuClient {
  readFile(path: string): Promise<string>;
  runtimeOf(version: string, vocabulary: Writable): Runtime;
}

/** Make one for each question: all its calls share one deadline. */
export function gpuClient({ GPU_URL, GPU_TOKEN, GPU_DEADLINE_MS }: GpuSettings): GpuClient {
  const headers: Record<string, string> = GPU_TOKEN ? { authorization: `Bearer ${GPU_TOKEN}` } : {};
  let leftMs = GPU_DEADLINE_MS;

  async function infer(model: string, inputs: [string, Tensor][]): Promise<WireTensor[]> {
    const url = `${GPU_URL!.replace(/\/+$/, '')}/v2/models/${model}/infer`;
    const json = { inputs: inputs.map((input) => toWire(...input)) };
    const [deadlineMs, start] = [Math.max(1, leftMs), Date.now()];
    const { outputs } = await fetchJson({ url, headers, json, deadlineMs }, InferReply);
    leftMs = Math.min(leftMs, deadlineMs - (Date.now() - start));
    return outputs;
  }

  const tensorsOf = (outputs: WireTensor[]): Record<string, Tensor | undefined> =>
    Object.fromEntries(outputs.map((output) => [output.name, fromWire(output)]));

  async function encode(
    name: string,
    inputs: Record<string, Tensor>,
  ): Promise<Record<string, Tensor | undefined>> {
    const batch = Object.entries(inputs).map(([key, { data }]): [string, Tensor] => [
      key,
      stacked(key, [data]),
    ]);
    const { states } = tensorsOf(await infer(name, batch));
    return states && hasShape(states.dims, [1, -1, -1])
      ? { states: statesOf(states, 0, inputs.owners!.data) }
      : {};
  }

  return {
    async readFile(path) {
      const place = BUNDLE_FILES.findIndex((name) => name === path);
      const [output] = await infer(BUNDLE_MODEL, [['file', tensor('int32', [1], [place])]]);
      const [text] = output?.data ?? [];
      if (typeof text !== 'string') throw new ServiceError(`did not send its ${path}`);
      return text;
    },

    runtimeOf: (version, vocabulary) => ({
      async run(model, inputs) {
        const name = servedName(model, version);
        const outputs =
          model === 'encoder'
            ? await encode(name, inputs)
            : tensorsOf(await infer(name, Object.entries(inputs)));
        const faulty = faultyOutput(model, inputs, outputs, vocabulary);
        if (faulty) throw new ServiceError(`sent ${faulty} that its ${model} model cannot have given`);
        return outputs as Record<string, Tensor>;
      },
    }),
  };
}
