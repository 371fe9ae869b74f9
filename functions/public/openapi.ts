/** The OpenAPI document, from the schemas that the routes check their input with. Import it only with `import()`. */
import { z } from 'zod';
import * as replies from '../../core/reply-schemas.ts';
import manifest from '../../package.json' with { type: 'json' };
import { REQUEST_ID_HEADER } from './log.ts';
import { OPERATIONS } from './operations.ts';
import type { Operation } from './operations.ts';
import * as otherReplies from './replies.ts';

const { Reply, Cell, FilledSlot, Alternative, Diagram, Health, Problem } = replies;
const NAMED = { Reply, Cell, FilledSlot, Alternative, Diagram, Health, Problem, ...otherReplies };

const named = z.registry<{ id: string }>();
for (const [id, schema] of Object.entries(NAMED)) named.add(schema, { id });

const uri = (id: string): string => `#/components/schemas/${id}`;

/** As a part of the document, a schema has no address or dialect of its own. */
const embedded = (schema: z.core.JSONSchema.BaseSchema) => ({
  ...schema,
  $id: undefined,
  $schema: undefined,
});

const inputSchema = (schema: z.core.$ZodType) => embedded(z.toJSONSchema(schema, { io: 'input' }));

function outputSchema(schema: z.core.$ZodType) {
  const id = named.get(schema)?.id;
  return id ? { $ref: uri(id) } : embedded(z.toJSONSchema(schema));
}

function parametersOf(place: 'query' | 'path', schema?: z.core.$ZodType) {
  const { properties = {}, required = [] } = schema ? inputSchema(schema) : {};
  return Object.entries(properties).map(([name, property]) => {
    const { description, ...rest } = property as z.core.JSONSchema.BaseSchema;
    return { name, in: place, required: required.includes(name), description, schema: rest };
  });
}

const header = (description: string, type: string) => ({ description, schema: { type } });
const REQUEST_ID = { [REQUEST_ID_HEADER]: header("Names the request in the operator's log.", 'string') };
const RETRY_AFTER = { 'retry-after': header('Seconds to wait.', 'integer') };

const TOO_MANY = 'Too many requests. `Retry-After` says how long to wait.';

function responsesOf({ reply, errors }: Operation) {
  const problems = Object.entries({ ...errors, 429: TOO_MANY }).map(([status, description]) => [
    status,
    {
      description,
      headers: { ...REQUEST_ID, ...(['429', '503'].includes(status) && RETRY_AFTER) },
      content: { 'application/problem+json': { schema: outputSchema(Problem) } },
    },
  ]);
  const content = {
    [reply.type ?? 'application/json']: { schema: reply.schema && outputSchema(reply.schema) },
  };
  return {
    200: { description: reply.description, headers: REQUEST_ID, content },
    ...Object.fromEntries(problems),
  };
}

const paths: Record<string, Record<string, unknown>> = {};
for (const [operationId, operation] of Object.entries(OPERATIONS)) {
  const { method, path, summary, description, inPath, query, body } = operation;
  (paths[path] ??= {})[method] = {
    operationId,
    summary,
    description,
    parameters: [...parametersOf('path', inPath), ...parametersOf('query', query)],
    requestBody: body && { required: true, content: { [body.type]: { schema: inputSchema(body.schema) } } },
    responses: responsesOf(operation),
  };
}

const { schemas } = z.toJSONSchema(named, { uri });

export const OPENAPI = {
  openapi: '3.1.0',
  info: {
    title: 'Quiddity',
    version: manifest.version,
    description: `${manifest.description}.`,
    license: { name: manifest.license, identifier: manifest.license },
  },
  servers: [{ url: '/' }],
  security: [{}, { key: [] }],
  paths,
  components: {
    schemas: Object.fromEntries(Object.entries(schemas).map(([id, schema]) => [id, embedded(schema)])),
    securitySchemes: {
      key: { type: 'http', scheme: 'bearer', description: 'Optional: an API key has a higher rate limit.' },
    },
  },
};
