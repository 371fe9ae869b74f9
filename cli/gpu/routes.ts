/** The REST half of the Open Inference Protocol. */
import { Hono } from 'hono';
import type { Context } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { timingSafeEqual } from 'hono/utils/buffer';
import { InputError } from '../../core/errors.ts';
import { readRequest } from './request.ts';
import type { Loaded, LoadedModel } from './sessions.ts';

const MAX_BODY_MB = 4;
const MAX_IN_FLIGHT = 512;

export function protocolRoutes({ models, device }: Loaded, version: string, token?: string): Hono {
  let inFlight = 0;

  function modelOf(c: Context): LoadedModel {
    const model = models.get(c.req.param('name')!);
    if (!model)
      throw new HTTPException(404, { message: `The models here are ${[...models.keys()].join(', ')}.` });
    return model;
  }

  async function infer(c: Context): Promise<Response> {
    const model = modelOf(c);
    const bytes = new Uint8Array(await c.req.arrayBuffer());
    const { id, inputs, outputs } = readRequest(
      bytes,
      c.req.header('inference-header-content-length'),
      model,
    );
    // The shapes are right by now, so a model fails on a value, such as an id beyond its vocabulary.
    const results = await model.infer(inputs).catch((cause: Error) => {
      const isDeviceFault = /CUDA|CUBLAS|CUDNN|alloc/i.test(cause.message);
      throw new HTTPException(isDeviceFault ? 503 : 400, { message: cause.message, cause });
    });
    const wanted = results.filter(({ name }) => outputs.includes(name));
    return c.json({ model_name: model.name, model_version: '1', id, outputs: wanted });
  }

  const modelRoutes = new Hono()
    .get('/', (c) => {
      const { name, inputs, outputs } = modelOf(c);
      return c.json({ name, versions: ['1'], platform: 'onnx_onnxv1', inputs, outputs });
    })
    .get('/ready', (c) => c.json({ name: modelOf(c).name, ready: true }))
    .get('/stats', (c) =>
      c.json({ model_stats: [{ name: modelOf(c).name, version: '1', ...modelOf(c).counts }] }),
    )
    .post(
      '/infer',
      bodyLimit({
        maxSize: MAX_BODY_MB * 2 ** 20,
        onError: (c) =>
          c.json({ error: `The body is over ${MAX_BODY_MB} MB.` }, 413, { connection: 'close' }),
      }),
      async (c) => {
        if (inFlight >= MAX_IN_FLIGHT)
          return c.json({ error: 'The server is full.' }, 503, { 'retry-after': '1' });
        inFlight++;
        return infer(c).finally(() => inFlight--);
      },
    );

  return new Hono()
    .get('/v2/health/live', (c) => c.json({ live: true }))
    .get('/v2/health/ready', (c) => c.json({ ready: true }))
    .use(async (c, next) => {
      if (!token || (await timingSafeEqual(`Bearer ${token}`, c.req.header('authorization') ?? '')))
        return next();
      return c.json({ error: 'Send the token as "Authorization: Bearer TOKEN".' }, 401, {
        'www-authenticate': 'Bearer',
      });
    })
    .get('/v2', (c) => c.json({ name: 'quiddity', version, extensions: [], device }))
    .route('/v2/models/:name', modelRoutes)
    .route('/v2/models/:name/versions/1', modelRoutes)
    .notFound((c) => c.json({ error: 'There is nothing at this address.' }, 404))
    .onError((error, c) => {
      const status = error instanceof HTTPException ? error.status : error instanceof InputError ? 400 : 500;
      if (status >= 500) console.error(error.message);
      return c.json({ error: error.message }, status);
    });
}
