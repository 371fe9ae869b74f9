/** The served models on onnxruntime-node, which only this file loads. */
import { env, InferenceSession, Tensor as NativeTensor } from 'onnxruntime-node';
import { InputError } from '../../core/errors.ts';
import { toWire } from '../../core/inference/protocol.ts';
import type { WireTensor } from '../../core/inference/protocol.ts';
import type { Tensor } from '../../core/model/bundle.ts';
import { batching } from './batching.ts';
import type { Run } from './batching.ts';
import { servedModels } from './served-models.ts';
import type { ServedModel } from './served-models.ts';

export interface SessionOptions {
  device: 'auto' | 'cuda' | 'cpu';
  maxBatch: number;
  /** Of the CPU. By default, one for each core. */
  threads?: number;
}

export interface LoadedModel extends Omit<ServedModel, 'onnx'> {
  infer(inputs: Record<string, Tensor>): Promise<WireTensor[]>;
  /** With batching, there are fewer executions than inferences. */
  counts: { inference_count: number; execution_count: number };
}

export interface Loaded {
  models: Map<string, LoadedModel>;
  device: 'cuda' | 'cpu';
  /** Why `auto` came to the CPU. */
  cudaFailure?: string;
}

function loadedModel(
  model: Omit<ServedModel, 'onnx'>,
  session: InferenceSession,
  maxBatch: number,
): LoadedModel {
  const counts = { inference_count: 0, execution_count: 0 };
  const execute: Run = async (inputs) => {
    counts.execution_count++;
    const feeds = Object.entries(inputs).map(([name, { type, data, dims }]) => [
      name,
      new NativeTensor(type, data, dims),
    ]);
    return (await session.run(Object.fromEntries(feeds))) as Record<string, Tensor>;
  };
  const run = model.role === 'encoder' ? batching(execute, maxBatch) : execute;
  return {
    ...model,
    counts,
    async infer(inputs) {
      counts.inference_count++;
      const outputs = await run(inputs);
      return model.outputs.map(({ name, datatype }) => ({ ...toWire(name, outputs[name]!), datatype }));
    },
  };
}

export async function loadSessions(
  bundle: string,
  version: string,
  options: SessionOptions,
): Promise<Loaded> {
  const loaded: Loaded = { models: new Map(), device: options.device === 'cpu' ? 'cpu' : 'cuda' };
  // Every failure comes back as an error, so onnxruntime need not log it too.
  env.logLevel = 'fatal';
  const open = (onnx: Uint8Array, device: string) =>
    InferenceSession.create(onnx, {
      executionProviders: [device],
      intraOpNumThreads: options.threads ?? 0,
      logSeverityLevel: 4,
    });

  for await (const { onnx, ...model } of servedModels(bundle, version)) {
    const session = await open(onnx, model.role === 'bundle' ? 'cpu' : loaded.device).catch(
      (cause: Error) => {
        const mayFallBack = options.device === 'auto' && loaded.models.size === 0;
        if (!mayFallBack)
          throw new InputError(`The ${model.role} model cannot run on ${loaded.device}: ${cause.message}`);
        Object.assign(loaded, { device: 'cpu', cudaFailure: cause.message.trim() });
        return open(onnx, 'cpu');
      },
    );
    loaded.models.set(model.name, loadedModel(model, session, options.maxBatch));
  }
  return loaded;
}
