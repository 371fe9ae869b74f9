/** A Worker that only runs the encoder: the floor that a whole question is measured against. */
import type { Runtime } from '../core/model/bundle.ts';
import type { EncoderInput } from '../core/model/input.ts';
import type { Bindings } from '../functions/env.ts';
import { bundleFile } from '../functions/inference/edge.ts';
import { onnxRuntime } from '../functions/inference/onnx.ts';
import { encode } from '../functions/pipeline/models.ts';

let runtime: Runtime | undefined;

export * from './common/workers/classes.ts';
export default {
  async fetch(request: Request, { ASSETS }: Bindings): Promise<Response> {
    runtime ??= await onnxRuntime(
      async (path) => (await bundleFile(ASSETS, path)).arrayBuffer(),
      ['encoder'],
    );
    const { passes, input } = await request.json<{ passes: number; input: EncoderInput }>();
    for (let pass = 0; pass < passes; pass++) await encode(runtime, input);
    return Response.json({});
  },
};
