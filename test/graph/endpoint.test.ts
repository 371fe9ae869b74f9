import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { embeddedEndpoint } from '../../cli/graph/endpoint.ts';
import { entityTriples } from '../../core/dump/rdf.ts';
import { PREFIXES } from '../../core/wikidata.ts';
import { amount, entity, snak, statement, temporaryFolder } from './fixtures.ts';

const ADDRESS = 'http://graph.invalid/sparql';
const MASSES = [
  '+0.0000000000000000000000017',
  '+5',
  '+641700000000000000000000',
  '+5972000000000000000000000',
];
const BY_MASS = `SELECT ?x { ?x <${PREFIXES.wdt}P2067> ?mass FILTER(?mass > 0) } ORDER BY DESC(?mass)`;
const ENDLESS = `SELECT (COUNT(*) AS ?n) { ${Array.from({ length: 14 }, (_, n) => `?s${n} ?p${n} ?o${n} .`).join(' ')} }`;

const post = (body: string, type = 'application/sparql-query') =>
  new Request(ADDRESS, { method: 'POST', body, headers: { 'content-type': type } });

function start(deadlineMs?: number, patienceMs?: number) {
  const file = join(temporaryFolder(), 'triples.nt');
  const bodies = MASSES.map((mass, at) =>
    entity(`Q${at + 1}`, 'body', statement(snak('P2067', amount(mass)))),
  );
  writeFileSync(file, bodies.flatMap(entityTriples).join(''));
  const endpoint = embeddedEndpoint(file, { deadlineMs, patienceMs });
  onTestFinished(() => endpoint.close());
  const statuses = (...requests: Request[]) =>
    Promise.all(requests.map(async (request) => (await endpoint.fetch(request)).status));
  return { endpoint, statuses };
}

describe('the embedded endpoint', () => {
  it('answers all three forms of the protocol, and orders numbers of any size', async () => {
    const { endpoint } = start();
    const form = String(new URLSearchParams({ query: BY_MASS }));
    const formType = 'application/x-www-form-urlencoded;charset=UTF-8';
    for (const request of [post(BY_MASS), post(form, formType), new Request(`${ADDRESS}?${form}`)]) {
      const response = await endpoint.fetch(request);
      expect(response.headers.get('content-type')).toBe('application/sparql-results+json');
      const bindings = ['Q4', 'Q3', 'Q2', 'Q1'].map((id) => ({
        x: { type: 'uri', value: PREFIXES.wd + id },
      }));
      expect(await response.json()).toMatchObject({ results: { bindings } });
    }
  });

  it('refuses updates and malformed requests', async () => {
    const refusals = await start().statuses(
      post('CLEAR ALL'),
      post('SELECT {'),
      new Request(ADDRESS),
      post('update=CLEAR+ALL', 'application/x-www-form-urlencoded'),
      new Request(ADDRESS, { method: 'DELETE' }),
      post('CLEAR ALL', 'application/sparql-update'),
    );
    expect(refusals).toEqual([400, 400, 400, 403, 405, 415]);
  });

  it('fails only the query that overruns its deadline', async () => {
    expect(await start(1000).statuses(post(BY_MASS), post(ENDLESS), post(BY_MASS))).toEqual([200, 504, 200]);
  });

  it('can refuse queries while it loads again, and says for how long', async () => {
    const { endpoint, statuses } = start(1000, 0);
    const [, behind] = await Promise.all([statuses(post(ENDLESS)), endpoint.fetch(post(BY_MASS))]);
    expect([behind.status, await behind.text()]).toEqual([503, expect.stringContaining('loading again')]);
    expect(Number(behind.headers.get('retry-after'))).toBeGreaterThan(0);
    await endpoint.ready();
    expect(await statuses(post(BY_MASS))).toEqual([200]);
  });

  it('keeps at most 256 queries waiting', async () => {
    const all = await start().statuses(
      ...Array.from({ length: 260 }, () => new Request(`${ADDRESS}?query=ASK{}`)),
    );
    expect(all.filter((status) => status !== 200)).toEqual([503, 503, 503, 503]);
  });

  it('fails only the query that crashes the engine', async () => {
    const nested = `ASK { FILTER ${'('.repeat(100_000)} true ${')'.repeat(100_000)} }`;
    expect(await start().statuses(post(nested), post(BY_MASS))).toEqual([503, 200]);
  });

  it('ends running and waiting queries when it closes', async () => {
    const { endpoint, statuses } = start();
    await endpoint.ready();
    const pending = statuses(post(ENDLESS), post(BY_MASS));
    await endpoint.close();
    expect(await pending).toEqual([503, 503]);
  });

  it('says why the graph did not load', async () => {
    const endpoint = embeddedEndpoint(join(temporaryFolder(), 'absent.nt'));
    await expect(endpoint.ready()).rejects.toThrow(/did not load.*absent.nt/);
    expect((await endpoint.fetch(post(BY_MASS))).status).toBe(503);
  });
});
