import * as z from 'zod/mini';
import {
  choiceSetting,
  httpUrlSetting,
  readSettings,
  tokenSetting,
  wholeSetting,
} from '../outside/settings.ts';

export const WHEN_UNSURE = ['stronger', 'always', 'never'] as const;

const Variables = z.object({
  GPU_URL: httpUrlSetting,
  GPU_TOKEN: tokenSetting,
  GPU_DEADLINE_MS: wholeSetting(1, 60_000, 3000),
  GPU_WHEN_UNSURE: choiceSetting(WHEN_UNSURE),
  EDGE_MAX_IN_FLIGHT: wholeSetting(0, 1000, 8),
});

export type GpuVariables = Partial<Record<keyof typeof Variables.shape, unknown>>;
export type GpuSettings = z.output<typeof Variables>;

/** Undefined while the tier has no URL. */
export const gpuSettings = (env: GpuVariables): GpuSettings | { problem: string } | undefined =>
  env.GPU_URL ? readSettings(Variables, env) : undefined;
