import { Command, Option } from 'commander';
import { InputError } from '../../core/errors.ts';
import { MAX_BATCH } from '../../core/inference/batch.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { GpuServerOptions } from '../gpu/server.ts';
import { installedBundle } from '../model/installed.ts';
import { modelsOption, stateOption, wholeNumber } from './options.ts';

// cli/gpu/ is imported only here and on demand, so that no other command loads onnxruntime-node or protobuf.

interface BundleOptions {
  state: string;
  models?: string;
}

const bundleOf = async ({ state, models }: BundleOptions): Promise<string> =>
  models ?? installedBundle(state);

/** At 300 MB, it is left for those who need it to install. */
function explainMissingRuntime(error: NodeJS.ErrnoException): never {
  if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  const version = manifest.peerDependencies['onnxruntime-node'];
  throw new InputError(`gpu-server needs a package beside Quiddity: npm install onnxruntime-node@${version}`);
}

async function serve(options: Omit<GpuServerOptions, 'models'> & BundleOptions): Promise<void> {
  const { startGpuServer } = await import('../gpu/server.ts').catch(explainMissingRuntime);
  console.error('Loading the models…');
  const { url, version, device, cudaFailure } = await startGpuServer({
    ...options,
    models: await bundleOf(options),
    token: process.env.GPU_TOKEN?.trim(),
  });
  if (cudaFailure) console.error(`CUDA is not available (see docs/gpu.md): ${cudaFailure}`);
  console.log(
    `Bundle ${version} is at ${url}, running on ${device === 'cuda' ? 'CUDA' : 'the CPU'}. Ctrl+C stops it.`,
  );
}

async function writeRepository({ out, ...options }: BundleOptions & { out: string }): Promise<void> {
  const { writeTritonRepository } = await import('../gpu/triton.ts');
  const names = await writeTritonRepository(await bundleOf(options), out);
  console.log(`Wrote ${names.length} models. Serve them with: tritonserver --model-repository=${out}`);
}

export const gpuServerCommand = (): Command =>
  new Command('gpu-server')
    .description('serve a model bundle over the Open Inference Protocol; GPU_TOKEN sets its token')
    .option('--host <address>', 'any but loopback needs a token', '127.0.0.1')
    .option('--port <port>', 'the port, or 0 for any free one', wholeNumber(0, 65535), 8000)
    .addOption(
      new Option('--device <device>', 'auto is CUDA where it is present, and otherwise the CPU')
        .choices(['auto', 'cuda', 'cpu'])
        .default('auto'),
    )
    .option(
      '--max-batch <count>',
      'the most questions in one run of the encoder',
      wholeNumber(1, 256),
      MAX_BATCH,
    )
    .option('--threads <count>', 'CPU threads for each model (default: one a core)', wholeNumber(1, 256))
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(serve);

export const tritonCommand = (): Command =>
  new Command('triton-repository')
    .description('write a model bundle as a Triton model repository')
    .requiredOption('--out <dir>', 'a new or empty folder')
    .addOption(modelsOption())
    .addOption(stateOption())
    .action(writeRepository);
