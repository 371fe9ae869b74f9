/** The protocols of others, and the API's description. The last two are large, and are evaluated on first use. */
import { Hono } from 'hono';
import { timing } from 'hono/timing';
import type { App } from '../env.ts';
import { graphOf } from '../graph/sparql.ts';
import { replyTo } from '../routes/ask.ts';
import { checked, limitBody } from '../routes/body.ts';
import { onlyMethods, problem } from '../routes/problem.ts';
import { MCP_PATH } from './paths.ts';
import { formFields, isEnglish, QaldForm, qaldReply } from './qald.ts';
import type { Text2SparqlReply } from './replies.ts';
import { DATASET, Text2SparqlQuery } from './text2sparql.ts';

export const publicRoutes = new Hono<App>()
  .post('/api/qald', timing(), limitBody(16), async (c) => {
    const form = checked(QaldForm, formFields(await c.req.text()));
    const reply = isEnglish(form.lang)
      ? await replyTo(c, { question: form.query, execute: true })
      : undefined;
    return c.json(await qaldReply(form, reply, graphOf(c.env)));
  })
  .all('/api/qald', onlyMethods('POST'))
  .get('/api/text2sparql', timing(), async (c) => {
    const { dataset, question } = checked(Text2SparqlQuery, c.req.query());
    if (dataset !== DATASET) return problem(c, 404, `The only dataset here is ${DATASET}`);
    const { sparql } = await replyTo(c, { question, execute: false });
    return c.json({ dataset, question, query: sparql ?? '' } satisfies Text2SparqlReply);
  })
  .all('/api/text2sparql', onlyMethods('GET'))
  .post(MCP_PATH, timing(), limitBody(16), async (c) => (await import('./mcp.ts')).serveMcp(c))
  .all(MCP_PATH, onlyMethods('POST'))
  .get('/api/openapi.json', async (c) => c.json((await import('./openapi.ts')).OPENAPI));
