import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseQuery } from '../../core/query/parse.ts';
import { printQuery } from '../../core/query/print.ts';
import { deriveTemplate } from '../../core/query/template.ts';
import { SHAPE_CASES } from '../starter/shapes.ts';
import { awkwardText, check } from '../support/fast-check.ts';
import { startProduct } from '../support/product.ts';

let product;
beforeAll(async () => void (product = await startProduct()));
afterAll(() => product.close());

const MISTRAL = 'Where was Gabriela Mistral born?';

describe('answers', () => {
  test('a reply shows its working', async () => {
    const response = await fetch(`${product.url}/api/ask?q=${encodeURIComponent(MISTRAL)}&execute=true`);
    const reply = await response.json();
    expect(reply).toMatchObject({
      question: MISTRAL,
      status: 'answered',
      text: 'Vicuña',
      columns: ['place of birth'],
      rows: [[{ type: 'entity', value: 'Q201007', label: 'Vicuña' }]],
      reading: 'place of birth of Gabriela Mistral',
      template: 'SELECT DISTINCT ?answer WHERE { <sbj_1> wdt:P19 ?answer }',
      slots: [
        {
          slot: '<sbj_1>',
          text: 'Gabriela Mistral',
          start: 10,
          end: 26,
          value: 'Q80871',
          label: 'Gabriela Mistral',
        },
      ],
      graph: 'starter',
      model: { tier: 'edge' },
    });
    expect(reply.sparql).toMatch(/^PREFIX .*\{ wd:Q80871 wdt:P19 \?answer \}$/s);
    expect(response.headers.get('server-timing')).toMatch(/encode;dur=.*link;dur=.*run;dur=/);
    expect(await product.ask(MISTRAL)).toEqual(reply);
    const again = await fetch(response.url.split('?')[0], {
      method: 'POST',
      body: JSON.stringify({ question: MISTRAL }),
    });
    expect(again.headers.get('server-timing')).not.toContain('encode');
  });

  test.each(SHAPE_CASES)('the shape $shape', async ({ question, answer }) => {
    const { rows } = await product.ask(question);
    if (typeof answer === 'boolean') return expect(rows).toMatchObject([[{ value: `${answer}` }]]);
    // The expected dates are padded to a day, and the columns may come in either order.
    const shown = ({ type, value, label }) =>
      type === 'entity' ? label : type === 'date' ? `${value}-01-01`.slice(0, 10) : value;
    const sorted = (table) => table.map((row) => row.toSorted()).sort();
    expect(sorted(rows.map((row) => row.map(shown)))).toEqual(sorted(answer));
  });

  test.each([
    ['where was gabriela mistral born', 'Vicuña'],
    ['Where was Gabriela Mistrel born?', 'Vicuña'],
    ["What is Cote d'Ivoire's capital?", 'Yamoussoukro'],
    ['Who wrote Hamlet?', 'William Shakespeare'],
    ['Who wrote Frankenstein?', 'Mary Shelley'],
    ['When was Einstein born?', '14 March 1879'],
    ['When did Julius Caesar die?', '44 BCE'],
    ['What is the area of Canada?', '9,984,670 square kilometre'],
    ['Is the population of Chile greater than 1,200,000?', 'Yes'],
    ['Is the population of Chile more than 50 million?', 'No'],
    ['Is Mount Everest higher than 20,000 feet?', 'Yes'],
    ['Is Mount Everest higher than 9km?', 'No'],
    ['Was Albert Einstein born in the 1870s?', 'Yes'],
    ['Was Albert Einstein born in the 20th century?', 'No'],
    ['Is Mount Everest higher than 9 km?', 'No'],
    ['Which cities have "n\'djamena" in their name?', "N'Djamena"],
  ])('%s', async (question, text) =>
    expect(await product.ask(question)).toMatchObject({ status: 'answered', text }),
  );

  test('offsets count code points', async () => {
    expect((await product.ask(`🚀 ${MISTRAL}`)).slots).toMatchObject([{ start: 12, end: 28 }]);
  });

  test('a cut list says so', async () => {
    const reply = await product.ask('Which countries are members of the United Nations?');
    expect([reply.rows.length, reply.truncated]).toEqual([100, true]);
  });

  test('another reading can be picked', async () => {
    const [other] = (await product.ask(MISTRAL)).alternatives;
    expect((await product.ask(MISTRAL, { pick: other.id })).sparql).toBe(other.sparql);
  });

  test("text in quotes cannot change a query's structure", async () => {
    const value = 'a")) } union { ?s ?p ?o';
    const { sparql, template, slots } = await product.ask(
      `Which countries contain the word "${value}" in their name?`,
    );
    expect(slots.at(-1).value).toBe(value);
    expect(printQuery(deriveTemplate(parseQuery(sparql)).template)).toBe(template);
  });
});

describe('a partial graph does not pass for the world', () => {
  test('a missing fact is empty, not "no", and comes with what is known', async () => {
    expect(await product.ask('Is Lima the capital of Chile?')).toMatchObject({
      status: 'empty',
      rows: [],
      known: [{ reading: 'capital of Chile', values: [{ label: 'Santiago' }] }],
    });
  });

  test('a count of nothing is empty, not 0', async () => {
    expect(await product.ask('How many children does Isaac Newton have?')).toMatchObject({
      status: 'empty',
      rows: [],
    });
  });

  test.each(['How many countries does Brazil border?', 'Which planet has the greatest mass?'])(
    '%s names its graph',
    async (question) => {
      expect((await product.ask(question)).notes.join()).toContain('only the starter graph');
    },
  );

  test.each([
    ['Where was Gabriela Sabatini born?', 'Gabriela Sabatini'],
    ['Where was Paris Hilton born?', 'Paris Hilton'],
    ['Where was Martin Luther born?', 'Martin Luther'],
    ['Who is the spouse of John Quincy Adams?', 'John Quincy Adams'],
    ['What is the population of York?', 'York'],
    ['What is the capital of New Mexico?', 'New Mexico'],
  ])('%s is not answered for a look-alike', async (question, name) => {
    expect(await product.ask(question)).toMatchObject({
      status: 'unsure',
      rows: [],
      sparql: null,
      unknown: [name],
    });
  });
});

describe('unsure', () => {
  test.each([
    'asdf qwer zxcv',
    'Какая столица Франции?',
    '法国的首都是什么',
    '???',
    'What was the capital of Chile before it was the capital of Peru in 1990?',
    'What is the capital of Chile, not counting the second one?',
    'a '.repeat(250),
  ])('question %#', async (question) =>
    expect(await product.ask(question)).toMatchObject({ status: 'unsure', rows: [] }),
  );

  test('an unknown kind of thing is named, and the query is only a guess', async () => {
    const reply = await product.ask('Which sovereign realm in Africa has the largest population?');
    expect(reply).toMatchObject({
      status: 'unsure',
      rows: [],
      unknown: ['sovereign realm'],
    });
    expect(reply.sparql).toBe(reply.alternatives[0].sparql);
  });

  test('no text gives a 500', () => {
    const words = fc.array(
      fc.constantFrom(
        'Who',
        'is',
        'Chile',
        'of',
        'than',
        '-1.5',
        '"',
        'contains',
        'in 1990',
        'not',
        'gold',
        '\ud800',
        '\0',
      ),
    );
    const questions = fc.tuple(words, awkwardText).map(([start, rest]) => `x ${start.join(' ')} ${rest}`);
    return check(
      fc.asyncProperty(
        questions,
        async (question) => void expect((await product.ask(question)).status).toMatch(/^[a-z]+$/),
      ),
      100,
    );
  });
});

describe('bad input', () => {
  test.each([
    ['{"question": "  "}', 400, /empty/],
    [JSON.stringify({ question: 'a'.repeat(501) }), 400, /over 500 characters/],
    [JSON.stringify({ question: 'Who?', padding: 'a'.repeat(17_000) }), 413, /over 16 KB/],
    ['{"question": ', 400, /not valid JSON/],
    ['', 400, /not valid JSON/],
    ['null', 400, /JSON object/],
    ['{"question": 3}', 400, /not a string/],
    ['{"question": "Who?", "execute": "yes"}', 400, /"execute" must be true or false/],
    [JSON.stringify({ question: MISTRAL, pick: 'none' }), 400, /no such reading/],
  ])('body %#', async (body, status, cause) => {
    const response = await fetch(`${product.url}/api/ask`, { method: 'POST', body });
    expect(response.headers.get('content-type')).toBe('application/problem+json');
    expect([response.status, await response.json()]).toMatchObject([
      status,
      { status, detail: expect.stringMatching(cause) },
    ]);
  });

  test.each([
    ['GET', '/api/ask', 400],
    ['GET', '/api/ask?q=Who&execute=maybe', 400],
    ['PUT', '/api/ask', 405],
    ['GET', '/api/nothing', 404],
  ])('%s %s', async (method, path, status) => {
    expect(await (await fetch(product.url + path, { method })).json()).toMatchObject({ status });
  });
});

test('the wasm heap stays under 64 MiB, even after the longest question', async () => {
  const longest = await product.ask(`Where was ${'a '.repeat(119)}Gabriela Mistral born?`);
  expect(longest.template).not.toBeNull();
  const { status, model } = await (await fetch(`${product.url}/api/health`)).json();
  expect([status, model.loaded]).toEqual(['ok', true]);
  expect(model.heapBytes).toBeGreaterThan(20 * 2 ** 20);
  expect(model.heapBytes).toBeLessThan(64 * 2 ** 20);
});
