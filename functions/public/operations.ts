/** The public routes, for the OpenAPI document. */
import { z } from 'zod';
import { MAX_ROWS } from '../../core/answer/guards.ts';
import { Health, Reply } from '../../core/reply-schemas.ts';
import { AskBody, AskQuery } from '../routes/ask.ts';
import { MAX_QALD_ROWS, QaldForm } from './qald.ts';
import { Catalogue, QaldReply, Text2SparqlReply } from './replies.ts';
import { Text2SparqlQuery } from './text2sparql.ts';

type Schema = z.core.$ZodType;

export interface Operation {
  method: 'get' | 'post';
  path: string;
  summary: string;
  description: string;
  inPath?: Schema;
  query?: Schema;
  body?: { type: string; schema: Schema };
  reply: { description: string; type?: string; schema?: Schema };
  /** Beside the 429 that every route has. */
  errors?: Record<number, string>;
}

const KEY_ERRORS = { 401: 'The API key is unknown or revoked.' };
const ASKING_ERRORS = {
  ...KEY_ERRORS,
  400: 'A field is missing, too long or of the wrong type.',
  502: 'The graph gave a bad reply.',
  503: 'The graph cannot be reached, or the models cannot run.',
  504: 'The graph was too slow.',
};
const POSTING_ERRORS = { ...ASKING_ERRORS, 413: 'The body is over 16 KB.' };
const ANSWER = { description: 'The answer and its working.', schema: Reply };

export const OPERATIONS: Record<string, Operation> = {
  ask: {
    method: 'post',
    path: '/api/ask',
    summary: 'Ask a question',
    description: `Reads the question as a SPARQL query and runs it, for at most ${MAX_ROWS} rows. The time of each stage is in \`Server-Timing\`.`,
    body: { type: 'application/json', schema: AskBody },
    reply: ANSWER,
    errors: POSTING_ERRORS,
  },
  askByAddress: {
    method: 'get',
    path: '/api/ask',
    summary: 'Ask with a link',
    description: 'The same, with the question in the address.',
    query: AskQuery,
    reply: ANSWER,
    errors: ASKING_ERRORS,
  },
  qald: {
    method: 'post',
    path: '/api/qald',
    summary: 'Answer for GERBIL',
    description: `For the GERBIL QA benchmark. The form may be encoded or, as GERBIL sends it, not. A list has at most ${MAX_QALD_ROWS} rows, and an unsure answer has none.`,
    body: { type: 'application/x-www-form-urlencoded', schema: QaldForm },
    reply: { description: 'QALD JSON.', schema: QaldReply },
    errors: POSTING_ERRORS,
  },
  text2sparql: {
    method: 'get',
    path: '/api/text2sparql',
    summary: 'Write a query for TEXT2SPARQL',
    description: 'For the TEXT2SPARQL challenge. The query is not run.',
    query: Text2SparqlQuery,
    reply: { description: 'The query.', schema: Text2SparqlReply },
    errors: { ...ASKING_ERRORS, 404: 'The dataset is unknown.' },
  },
  health: {
    method: 'get',
    path: '/api/health',
    summary: 'Check the service',
    description: 'A failing part does not change the status code, so a monitor reads `status`.',
    reply: { description: 'What is working.', schema: Health },
    errors: KEY_ERRORS,
  },
  datasets: {
    method: 'get',
    path: '/api/datasets',
    summary: 'List the datasets',
    description: 'The published versions of the reviewed questions.',
    query: z.object({ before: z.string().optional().describe('The `next` of the page before.') }),
    reply: { description: 'A page of versions.', schema: Catalogue },
    errors: { 404: '`before` is no version.' },
  },
  download: {
    method: 'get',
    path: '/api/datasets/{version}/{path}',
    summary: 'Download a file',
    description: 'It honours `Range` with 206 and `If-None-Match` with 304. The `ETag` is the SHA-256.',
    inPath: z.object({
      version: z.string().describe('A version, or `latest`.'),
      path: z.string().describe('`manifest.json`, or a path that it lists.'),
    }),
    reply: { description: 'The file.', type: '*/*' },
    errors: {
      404: 'There is no such version or file.',
      410: 'The version was withdrawn.',
      416: 'The range is past the end.',
    },
  },
};
