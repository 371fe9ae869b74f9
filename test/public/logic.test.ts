import fc from 'fast-check';
import { inspectRoutes } from 'hono/dev';
import { expect, test, vi } from 'vitest';
import app from '../../functions/index.ts';
import { faultOf } from '../../functions/public/log.ts';
import { OPENAPI } from '../../functions/public/openapi.ts';
import { ASKING_PATHS } from '../../functions/public/paths.ts';
import { formFields } from '../../functions/public/qald.ts';
import { check } from '../support/fast-check.ts';

vi.mock('../../functions/inference/onnx.ts', () => ({}));

const word = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1 }),
  fc.constantFrom('&lang=de', '%41', 'a+b', '&'),
);
const question = fc.array(word, { minLength: 1 }).map((words) => `Is ${words.join(' ')}?`);

test('a form gives the same question, encoded or not', () => {
  check(
    fc.property(question, (query) => {
      for (const body of [`query=${query}&lang=en`, `${new URLSearchParams({ query, lang: 'en' })}\n`])
        expect(formFields(body)).toEqual({ query, lang: 'en' });
    }),
  );
});

test('a fault is logged with its places and codes, and none of its words', () => {
  const cause = new TypeError('D1_ERROR: no such table: SQLITE_ERROR');
  const faults = faultOf(new Error('Failed query, params: Who is private?\n    at private', { cause }));
  expect(faults).toMatchObject([
    { name: 'Error' },
    { name: 'TypeError', codes: ['D1_ERROR', 'SQLITE_ERROR'] },
  ]);
  expect(faults[0].frames[0]).toContain('logic.test.ts');
  expect(JSON.stringify(faults)).not.toMatch(/Who is|"private|no such table/);
});

test('the document has the public routes of the Worker, and no others', () => {
  const routes = inspectRoutes(app)
    .filter(({ isMiddleware, method }) => !isMiddleware && method !== 'ALL')
    .filter(
      ({ method, path }) =>
        ASKING_PATHS.includes(path) || /^GET \/api\/(health|datasets)/.test(`${method} ${path}`),
    )
    .map(({ method, path }) => `${method} ${path.replace(/:(\w+)(\{[^/]*\})?/g, '{$1}')}`);
  const documented = Object.entries(OPENAPI.paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path}`),
  );
  expect(documented.sort()).toEqual(routes.sort());
});
