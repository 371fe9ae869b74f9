import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { InputError } from '../../core/errors.ts';
import { verifyBundle } from '../bundle.ts';
import { protocolRoutes } from './routes.ts';
import { loadSessions } from './sessions.ts';
import type { Loaded, SessionOptions } from './sessions.ts';

export interface GpuServerOptions extends SessionOptions {
  models: string;
  host: string;
  port: number;
  token?: string;
}

export interface GpuServer extends Omit<Loaded, 'models'> {
  url: string;
  version: string;
  close(): Promise<void>;
}

export async function startGpuServer(options: GpuServerOptions): Promise<GpuServer> {
  const { models, host, port, token } = options;
  if (!token && !['127.0.0.1', '::1', 'localhost'].includes(host))
    throw new InputError(`To listen on ${host}, set a token in the environment variable GPU_TOKEN.`);
  const { version } = await verifyBundle(models);
  const loaded = await loadSessions(models, version, options);
  const { fetch } = protocolRoutes(loaded, version, token);
  const server = serve({ fetch, hostname: host, port, overrideGlobalObjects: false }) as Server;
  await once(server, 'listening');
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    version,
    device: loaded.device,
    cudaFailure: loaded.cudaFailure,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
