import { Command, Option } from 'commander';
import { MAX_BATCH } from '../../core/inference/batch.ts';
import type { GpuServerOptions } from '../gpu/server.ts';
import { RELEASED_BUNDLE } from '../paths.ts';
import { modelsOption, stateOption, wholeNumber } from './options.ts';

// cli/gpu/ is imported only here and on demand, so that no other command loads onnxruntime-node or protobuf.

async function serve(options: GpuServerOptions): Promise<void> {
  console.error('Loading the models…');
  const { startGpuServer } = await import('../gpu/server.ts');
  const { url, version, device, cudaFailure } = await startGpuServer({
    ...options,
    token: process.env.GPU_TOKEN?.trim(),
  });
  if (cudaFailure) console.error(`CUDA is not available (see docs/gpu.md): ${cudaFailure}`);
  console.log(
    `Bundle ${version} is at ${url}, running on ${device === 'cuda' ? 'CUDA' : 'the CPU'}. Ctrl+C stops it.`,
  );
}

async function writeRepository({ models, out }: { models: string; out: string }): Promise<void> {
  const { writeTritonRepository } = await import('../gpu/triton.ts');
  const names = await writeTritonRepository(models, out);
  console.log(`Wrote ${names.length} models. Serve them with: tritonserver --model-repository=${out}`);
}

const bundleOption = (): Option => modelsOption().default(RELEASED_BUNDLE, 'the released one');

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
    .addOption(bundleOption())
    .addOption(stateOption().hideHelp())
    .action(serve);

export const tritonCommand = (): Command =>
  new Command('triton-repository')
    .description('write a model bundle as a Triton model repository')
    .requiredOption('--out <dir>', 'a new or empty folder')
    .addOption(bundleOption())
    .addOption(stateOption().hideHelp())
    .action(writeRepository);
