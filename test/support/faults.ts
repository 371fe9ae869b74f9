import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

/** The ways in which an optional service fails, each with the cause that Quiddity must name. */
export const FAULTS = [
  ['is slow', 'took too long', () => {}],
  ['stalls in its body', 'took too long', (response) => response.write('{')],
  ['hangs up', 'cannot be reached', (response) => response.destroy()],
  ['refuses the token', 'status 401', (response) => response.writeHead(401).end('bad token: secret')],
  ['answers 429', 'status 429', (response) => response.writeHead(429).end()],
  ['answers 500', 'status 500', (response) => response.writeHead(500).end('java.lang.Exception')],
  ['redirects', 'status 307', (response) => response.writeHead(307, { location: '/elsewhere' }).end()],
  ['sends a page', 'valid JSON', (response) => response.end('<html>Bad Gateway</html>')],
  ['sends half its JSON', 'valid JSON', (response) => response.end('{"outputs": [')],
  [
    'cuts its body short',
    'cut its reply short',
    (response) => response.writeHead(200, { 'content-length': 99 }).write('{}', () => response.destroy()),
  ],
  ['sends the wrong shape', 'wrong shape', (response) => response.end('[1]')],
];

/** A loopback server. `handle` gets each request with its `body`, and what it returns is sent as JSON. */
export async function standIn(handle) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const request = { url: incoming.url, headers: incoming.headers, body: await text(incoming) };
    requests.push(request);
    const reply = await handle(request, response);
    if (reply !== undefined)
      response.setHeader('content-type', 'application/json').end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
