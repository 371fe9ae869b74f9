import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { wranglerConfig } from '../../cli/server/config.ts';
import { cellOf } from '../../core/answer/cells.ts';
import { mergeMatches } from '../../core/lexicon/merge.ts';
import { fuzzySearch, spellingsOf } from '../../core/lexicon/spellings.ts';
import { PREFIXES } from '../../core/wikidata.ts';
import { secondsToWait } from '../../functions/graph/exchange.ts';
import { limitsFor, pauseAfter, refusal, spend } from '../../functions/wikidata/budget.ts';
import { WikidataGate } from '../../functions/wikidata/gate.ts';
import { apiOf, endpointsOf, isLive, UPKEEP_CRON, userAgentOf } from '../../functions/wikidata/settings.ts';
import { QUICK } from '../graph/fixtures.ts';
import { startStandIn } from './stand-in.ts';

// The gate's queue is tested here with small limits. The other files run it in workerd.
vi.mock('cloudflare:workers', () => ({
  DurableObject: class {
    ctx = { storage: { kv: { get() {}, put() {} } } };
  },
}));

const hit = (id) => ({ id, name: id, label: id, description: null });
const ranked = (ids) => ids.map((id, at) => ({ ...hit(id), rank: 1000 * at }));
const orderOf = (matches) => [...new Set(matches.toSorted((a, b) => a.rank - b.rank).map(({ id }) => id))];

describe('merging', () => {
  test('the lexicon’s own entity goes last, unless it outranks one that the search found', () => {
    expect(orderOf(mergeMatches([['a', 'b'].map(hit)], ranked(['x'])))).toEqual(['a', 'b', 'x']);
    expect(orderOf(mergeMatches([['a', 'b'].map(hit)], ranked(['x', 'b', 'y'])))).toEqual([
      'a',
      'x',
      'b',
      'y',
    ]);
  });

  test('nothing is lost, the search keeps its order, and each entity has one rank of its own', () => {
    const ids = fc.uniqueArray(fc.constantFrom(...'abcdefghij'));
    fc.assert(
      fc.property(ids, ids, (found, own) => {
        const merged = mergeMatches([found.map(hit)], ranked(own));
        const all = new Set([...found, ...own]);
        expect(new Set(orderOf(merged))).toEqual(all);
        expect(orderOf(merged).filter((id) => found.includes(id))).toEqual(found);
        expect(new Set(merged.map(({ rank }) => rank)).size).toBe(all.size);
        expect(orderOf(mergeMatches([[]], ranked(own)))).toEqual(own);
      }),
      QUICK,
    );
  });
});

describe('searches', () => {
  test.each([
    ['Gabriela Mistral', ['gabriela mistral']],
    ['the countries', ['the countries', 'country']],
    ['cities of Peru', ['cities of peru', 'city of peru']],
    ['Obama’s', ["obama's", 'obama']],
    ['Paris', ['paris']],
    ['?!', []],
  ])('%s', (mention, spellings) => expect(spellingsOf(mention)).toEqual(spellings));

  test('no text becomes search syntax, or too long a search', () => {
    expect(fuzzySearch('haswbstatement:P31=Q5 OR -"Peru"*')).toBe('haswbstatement~1 p31 q5 peru~1');
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme', maxLength: 500, size: 'max' }), (text) => {
        expect(fuzzySearch(text)).toMatch(/^([\p{L}\p{M}\p{N}]+(~1)?( |$))*$/u);
        expect([...fuzzySearch(text)].length).toBeLessThanOrEqual(300);
      }),
      QUICK,
    );
  });
});

describe('settings', () => {
  test('wrangler.toml deploys live, with no contact and with the upkeep', () => {
    const { vars = {}, triggers } = wranglerConfig();
    expect([isLive(vars), userAgentOf(vars)]).toEqual([true, undefined]);
    expect(triggers.crons).toContain(UPKEEP_CRON);
  });

  test.each(['', 'me', 7, 'a@b.org\r\nx: y', 'a@b.org) Mozilla (', 'é@b.org'])(
    '%j is no contact',
    (CONTACT) => expect(userAgentOf({ CONTACT })).toBeUndefined(),
  );

  test('Wikimedia’s services have budgets, and one’s own has none', () => {
    expect(limitsFor('api', apiOf({}))).toMatchObject({ atOnce: 3, requests: 180 });
    expect(endpointsOf({}).map((url) => limitsFor('sparql', url).requests)).toEqual([200, 200]);
    expect(limitsFor('sparql', 'http://127.0.0.1:7001').requests).toBe(Infinity);
  });
});

describe('budgets', () => {
  const limits = { atOnce: 2, requests: 5, errors: 2, busyMs: 1000 };

  test('no minute holds more requests than the limit, and the wait that is named is enough', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(20_000), { minLength: 30 }), (gaps) => {
        const [ledger, sent] = [{ spent: [] }, []];
        let now = 1;
        for (const gap of gaps) {
          const refused = refusal(ledger, limits, (now += gap));
          if (refused) {
            expect(refusal(ledger, limits, now + 1000 * refused.retryAfter)).toBeUndefined();
            continue;
          }
          spend(ledger, now, 'requests');
          sent.push(now);
          expect(sent.filter((at) => at > now - 60_000).length).toBeLessThanOrEqual(5);
        }
      }),
      QUICK,
    );
  });

  test.each(['errors', 'busyMs'])('%s count as well', (cost) => {
    const ledger = { spent: [] };
    spend(ledger, 1000, cost, limits[cost]);
    expect(refusal(ledger, limits, 2000)).toMatchObject({ status: 503, retryAfter: 59 });
  });

  test.each([
    ['api', { status: 429, body: '' }, 60],
    ['api', { status: 200, body: '{"error":{"code":"ratelimited"}}' }, 60],
    ['sparql', { status: 429, body: 'Too many parallel queries' }, 5],
    ['sparql', { status: 429, body: '{"exception":"timed out"}' }, undefined],
    ['sparql', { status: 503, body: '', retryAfter: 120 }, 120],
    ['sparql', { status: 403, body: 'Unauthorized User-Agent' }, 600],
    ['sparql', { status: 400, body: '' }, undefined],
  ])('the pause of %s after %j is %s', (service, reply, seconds) =>
    expect(pauseAfter(service, reply)).toBe(seconds),
  );

  test('Retry-After is seconds or a date', () => {
    const headers = ['30', 'Thu, 01 Jan 1970 00:02:00 GMT', '99999999', 'soon', null];
    expect(headers.map((header) => secondsToWait(header, 0))).toEqual([
      30,
      120,
      86_400,
      undefined,
      undefined,
    ]);
  });

  describe('the gate', () => {
    let standIn;
    afterEach(() => standIn.close());

    test('queues what is over its limit, and sends identical requests once', async () => {
      let [running, most] = [0, 0];
      standIn = await startStandIn([], async () => {
        most = Math.max(most, ++running);
        await new Promise((resolve) => setTimeout(resolve, 100));
        running--;
        return new Response('{}');
      });
      const gate = new WikidataGate();
      const request = {
        url: `${standIn.origin}/blazegraph`,
        headers: { 'user-agent': '(a@example.org)' },
        deadlineMs: 30_000,
      };
      const replies = await Promise.all(
        [...'aabcde'].map((query) =>
          gate.send({ ...request, form: { query } }, 'sparql', { ...limits, busyMs: Infinity }),
        ),
      );
      expect(replies).toMatchObject(Array(6).fill({ status: 200 }));
      expect([most, standIn.calls.length]).toEqual([2, 5]);
    });
  });
});

test.each([
  ['xsd:dateTime', '-13798000000-01-01T00:00:00', '3', 'about 13,798,000,000 BCE'],
  ['xsd:dateTime', '-0043-03-13T00:00:00Z', '11', '13 March 44 BCE'],
  ['geo:wktLiteral', 'POINT(2.35 48.85)', '', 'Point(2.35 48.85)'],
])('QLever’s %s %s', (type, value, precision, label) => {
  const [prefix, name] = type.split(':');
  const solution = {
    x: { type: 'literal', value, datatype: PREFIXES[prefix] + name },
    x_precision: { value: precision },
  };
  expect(cellOf(solution, 'x', new Map()).label).toBe(label);
});
