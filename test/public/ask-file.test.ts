import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { askServer } from '../../cli/client.ts';
import { quiddity, scratchFolder } from '../support/product.ts';

const MISTRAL = 'Where was Gabriela Mistral born?';

async function askFile(name, content, ...args) {
  const state = scratchFolder();
  writeFileSync(join(state, name), content);
  const { stdout, ...rest } = await quiddity('ask', '--file', join(state, name), '--state', state, ...args);
  return {
    ...rest,
    lines: stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  };
}

test('a list gives a line of JSON for each question, and nothing else', async () => {
  const { code, lines, stderr } = await askFile(
    'list.txt',
    `\uFEFF${MISTRAL}\r\n\r\nWho is Zxqvy?\r\n${MISTRAL}`,
  );
  expect(lines).toMatchObject([
    { id: '1', question: MISTRAL, status: 'answered', text: 'Vicuña' },
    { id: '2', question: 'Who is Zxqvy?', status: 'unsure' },
    { id: '3', text: 'Vicuña' },
  ]);
  expect([code, stderr.replace(/^Asking.*\n/gm, '')]).toEqual([0, '']);
});

test('a table keeps its ids, and a question that fails keeps its place', async () => {
  const table = `id;question\na;${'x '.repeat(300)}\nb;${MISTRAL}\n`;
  expect(await askFile('table.csv', table, '--no-execute')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('1 of 2 questions failed'),
    lines: [
      { id: 'a', status: 'failed', problem: { status: 400 } },
      { id: 'b', status: 'parsed', sparql: expect.stringContaining('wd:Q80871') },
    ],
  });
});

test('an empty file, or a file with a question beside it, is refused', async () => {
  expect(await askFile('none.txt', '\n')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('it is empty'),
  });
  expect((await askFile('list.txt', MISTRAL, MISTRAL)).stderr).toBe(
    'Give either a question or --file FILE.\n',
  );
});

test('a command waits out a rate limit, and sends its key', async () => {
  const keys = [];
  const server = createServer((request, response) => {
    const isFirst = keys.push(request.headers.authorization) === 1;
    response.writeHead(isFirst ? 429 : 200, { 'retry-after': '0' }).end('{"rows": []}');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  vi.stubEnv('QUIDDITY_KEY', 'qk_1');
  onTestFinished(() => void (server.close(), vi.unstubAllEnvs()));
  const { port } = server.address();
  expect(await askServer(`http://127.0.0.1:${port}`, { question: MISTRAL })).toEqual({ rows: [] });
  expect(keys).toEqual(['Bearer qk_1', 'Bearer qk_1']);
});

test('a key is not sent in the clear', async () => {
  const fetched = vi.spyOn(globalThis, 'fetch').mockResolvedValue(Response.json({ rows: [] }));
  vi.stubEnv('QUIDDITY_KEY', 'qk_1');
  onTestFinished(() => void (fetched.mockRestore(), vi.unstubAllEnvs()));
  await expect(askServer('http://quiddity.invalid', { question: MISTRAL })).rejects.toThrow(
    'only over https',
  );
  expect(fetched).not.toHaveBeenCalled();
});
