/** The Model Context Protocol, with one tool. The SDK is large: import this file only with `import()`. */
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Context } from 'hono';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { Reply } from '../../core/reply-schemas.ts';
import type { AskRequest, Problem } from '../../core/reply.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { App } from '../env.ts';
import { AskBody, replyTo } from '../routes/ask.ts';
import { problemFor } from '../routes/problem.ts';

/** Without what only a page can use, to spare the caller's context. */
const Answer = Reply.omit({ diagram: true, slots: true, template: true, executed: true }).extend({
  alternatives: z.array(Reply.shape.alternatives.element.omit({ slots: true, template: true })),
});

const TOOL = {
  title: 'Ask Wikidata',
  description:
    'Answers one factual English question from Wikidata, and gives the SPARQL query behind the answer. ' +
    'Check that `reading` is what you meant. When `status` is "unsure", reword the question, ' +
    'or ask it again with the `id` of one of the `alternatives` as `pick`. ' +
    'When a name has `namesakes`, ask again with the `id` of the one that you mean in `pin`.',
  inputSchema: z.toJSONSchema(AskBody, { io: 'input' }),
  outputSchema: Answer,
  annotations: { readOnlyHint: true, openWorldHint: true },
};

async function callTool(c: Context<App>, request: AskRequest): Promise<CallToolResult> {
  try {
    const answer = Answer.parse(await replyTo(c, request));
    return { content: [{ type: 'text', text: JSON.stringify(answer) }], structuredContent: answer };
  } catch (error) {
    c.error = error as Error;
    const { detail, sparql } = await problemFor(c.error, c).json<Problem>();
    return { content: [{ type: 'text', text: [detail, sparql].filter(Boolean).join('\n') }], isError: true };
  }
}

export async function serveMcp(c: Context<App>): Promise<Response> {
  const body = await c.req.text();
  // The protocol dropped batches in 2025, and one would pass many questions for a single request.
  if (body.trimStart().startsWith('[')) throw new InputError('Send one message a request, not a batch.');
  const handler = createMcpHandler(
    () => {
      const capabilities = { tools: { listChanged: false } };
      const server = new McpServer({ name: manifest.name, version: manifest.version }, { capabilities });
      server.registerTool('ask', TOOL, (request) => callTool(c, request));
      return server;
    },
    // Nothing here changes, so no stream is held open to tell of it.
    { maxSubscriptions: 0 },
  );
  const response = await handler.fetch(new Request(c.req.raw, { body }));
  // An older client gets a stream. Waiting for its end puts the whole call in the log's line.
  return new Response(response.body && (await response.arrayBuffer()), response);
}
