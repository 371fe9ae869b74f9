/** A Worker that does one thing a request, with no routing or guards: what a whole question is measured against. */
import { drizzle } from 'drizzle-orm/d1';
import { tensor } from '../../core/model/bundle.ts';
import type { Runtime } from '../../core/model/bundle.ts';
import type { Bindings } from '../../functions/env.ts';
import { onnxRuntime } from '../../functions/inference/onnx.ts';
import { findCandidates } from '../../functions/lexicon/candidates.ts';
import { lexiconIn } from '../../functions/lexicon/lexicon.ts';

// wrangler builds a Worker only if it exports the classes that wrangler.toml names.
export { ExportWorkflow } from '../../functions/exports/workflow.ts';
export { WikidataGate } from '../../functions/wikidata/gate.ts';

let runtime: Runtime;

export default {
  async fetch(request: Request, { LEXICON }: Bindings): Promise<Response> {
    if (request.url.endsWith('/model')) {
      const read = async (path: string) =>
        path.endsWith('.onnx') ? request.arrayBuffer() : new ArrayBuffer(0);
      runtime = await onnxRuntime(read, ['encoder']);
    } else {
      const { pieces, mentions } = await request.json<{ pieces?: number[]; mentions?: string[] }>();
      if (pieces) await runtime.run('encoder', { pieces: tensor('int32', [pieces.length], pieces) });
      if (mentions) await findCandidates(lexiconIn(drizzle(LEXICON)), mentions);
    }
    return Response.json({});
  },
};
