import { describe, expect, test } from 'vitest';
import { startProduct } from '../support/product.ts';
import { hasBrowser } from './browser.ts';
import { sidewaysScroll } from './checks.ts';
import { region } from './page.ts';
import {
  answer,
  asking,
  button,
  emptyQueue,
  eventually,
  MISTRAL,
  NERUDA,
  PHONE,
  press,
  saveState,
  searchFor,
  sparql,
  sparqlBox,
  tagged,
  useSite,
  word,
  words,
} from './site.ts';

describe.runIf(hasBrowser)('reviewing', () => {
  const site = useSite(startProduct);
  const reviewOne = async (question, query, options?) =>
    site.review(await site.add({ [question]: query }), options);

  /** The case starts wrong in every layer: the entity, its words, the property and the direction. */
  const WRONG = asking(`?answer wdt:P20 ${NERUDA}`);
  async function expectMended(page, question) {
    await emptyQueue(page);
    await saveState(page).toBe('All saved');
    const { state, accepted } = await site.caseOf(question);
    expect(state).toBe('accepted');
    expect(accepted.template).toBe(asking('<sbj_1> wdt:P19 ?answer'));
    expect(accepted.slots).toEqual([
      { slot: '<sbj_1>', start: 10, end: 26, value: { kind: 'iri', name: MISTRAL } },
    ]);
  }

  test('the guide opens once, and one key confirms a right case', async () => {
    const question = 'Where was Pablo Neruda born, again?';
    const page = await site.open(await site.add({ [question]: asking(`${NERUDA} wdt:P19 ?answer`) }));
    await button(page, 'Start reviewing').click();
    await page.reload();
    await answer(page).toContain('Parral');
    expect(await page.getByRole('dialog').count()).toBe(0);
    expect(await region(page, 'Diagram').getByRole('img').textContent()).toContain('place of birth');
    await press(page, 'a');
    await eventually(async () => (await site.caseOf(question)).state).toBe('accepted');
  });

  test('a wrong case is mended by keyboard alone', async () => {
    const question = 'Where was Gabriela Mistral born, by key?';
    const page = await reviewOne(question, WRONG);
    await press(page, 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Shift+ArrowRight', '1');
    await searchFor(page, '');
    await press(page, 'f', 'p');
    await searchFor(page, 'place of birth');
    await answer(page).toContain('Vicuña');
    expect(await tagged(page)).toEqual(['Gabriela B-sbj_1', 'Mistral I-sbj_1']);
    await press(page, 'a');
    await expectMended(page, question);
  });

  test.for(['mouse', 'touch'])('a wrong case is mended by %s', async (device) => {
    const question = `Where was Gabriela Mistral born, by ${device}?`;
    const page = await reviewOne(question, WRONG, device === 'touch' ? PHONE : {});
    const hit = (target) => (device === 'touch' ? target.tap() : target.click());
    if (device === 'mouse') await word(page, 'Gabriela').dragTo(word(page, 'Mistral'));
    else for (const text of ['Gabriela', 'Mistral']) await hit(word(page, text));
    await hit(button(page, 'obj_1 Pablo Neruda'));
    await hit(page.getByRole('option', { name: /Gabriela Mistral.*Chilean poet/ }));
    await hit(button(page, 'Flip'));
    await hit(button(page, 'property: place of death'));
    await page.getByRole('combobox', { name: 'Search' }).fill('birth');
    await hit(page.getByRole('option', { name: /^place of birth/ }));
    await answer(page).toContain('Vicuña');
    expect(await sidewaysScroll(page)).toBeLessThanOrEqual(0);
    await hit(button(page, 'Save'));
    await expectMended(page, question);
  });

  test('search takes an id and both forms of a link', async () => {
    const page = await reviewOne('Where was that poet born?', asking(`${NERUDA} wdt:P19 ?answer`));
    for (const [text, place] of [
      ['Q80871', 'Vicuña'],
      ['https://www.wikidata.org/wiki/Q34189', 'Parral'],
      ['http://www.wikidata.org/entity/Q909', 'Buenos Aires'],
    ]) {
      await press(page, '1');
      await searchFor(page, text);
      await answer(page).toContain(place);
    }
  });

  test('rows add a qualifier, a filter and a count, and a new value finds its words', async () => {
    const page = await reviewOne(
      'How many awards did Gabriela Mistral get in 1945?',
      asking(`${MISTRAL} wdt:P166 ?answer`),
    );
    await button(page, 'Add a qualifier').click();
    await searchFor(page, 'point in time');
    await button(page, 'Filter').click();
    await page.getByLabel('Test').selectOption('is in the year');
    expect(await button(page, 'Save').getAttribute('aria-disabled')).toBe('true');
    await button(page, 'value: choose…').click();
    await searchFor(page, '1945');
    await answer(page).toContain('Nobel Prize in Literature');
    expect(await tagged(page)).toContain('1945 B-num');
    await button(page, 'Count').click();
    await sparql(page).toMatch(/COUNT\(DISTINCT \?obj\).*pq:P585 \?obj_2 FILTER\(YEAR\(\?obj_2\) = 1945\)/);
    await button(page, 'Remove qualifier').click();
    await sparql(page).toBe(`SELECT (COUNT(DISTINCT ?obj) AS ?answer) WHERE { ${MISTRAL} wdt:P166 ?obj }`);
  });

  test('rows add a fact and an order', async () => {
    const page = await reviewOne('Which country has most people of all?', asking('?answer wdt:P31 wd:Q6256'));
    await press(page, 'n');
    await searchFor(page, 'population');
    await button(page, 'Order').click();
    await answer(page).toContain('India');
    await press(page, 'o');
    await sparql(page).toContain('?answer wdt:P1082 ?obj } ORDER BY ASC(?obj) LIMIT 1');
  });

  test('rows build a query of two steps from nothing', async () => {
    const page = await reviewOne(
      'Which town bore the author of Don Quixote?',
      asking(`${NERUDA} wdt:P19 ?answer`),
    );
    await press(page, 'd', 'a', 'n');
    await searchFor(page, 'author');
    await press(page, '1');
    await searchFor(page, 'Don Quixote');
    await press(page, 'n');
    await searchFor(page, 'place of birth');
    await button(page, 'object: some place of birth').click();
    await page.getByRole('option', { name: 'what is asked for' }).click();
    await sparql(page).toBe(asking('wd:Q480 wdt:P50 ?obj . ?obj wdt:P19 ?answer'));
    expect(await tagged(page)).toEqual(['Don B-sbj_1', 'Quixote I-sbj_1']);
  });

  test('the SPARQL and the rows follow each other, and SPARQL takes what rows cannot', async () => {
    const page = await reviewOne('Where did Pablo Neruda end or begin?', asking(`${NERUDA} wdt:P19 ?answer`));
    const retype = async (text) => {
      await press(page, 'q', 'Control+a');
      await page.keyboard.insertText(text);
      await press(page, 'Escape');
    };
    await retype(asking(`${NERUDA} wdt:P20 ?answer`));
    await button(page, 'property: place of death').waitFor();
    expect(await sparqlBox(page).evaluate((box) => getComputedStyle(box).whiteSpace)).toBe('break-spaces');

    await retype('SELECT ?x WHERE {');
    await page.getByText('The query is not valid SPARQL').waitFor();
    await press(page, 'a');
    await page.reload();
    await sparql(page).toBe('SELECT ?x WHERE {');

    await retype(
      asking(`{ ${NERUDA} wdt:P19 ?answer } UNION { ${NERUDA} wdt:P20 ?answer . ?answer wdt:P17 ?country }`),
    );
    await page.getByText('more than rows can show').waitFor();
    await answer(page).toMatch(/2 answers/i);
    expect(await tagged(page)).toEqual(['Pablo B-sbj_1', 'Neruda I-sbj_1']);
    await press(page, 'u');
    await sparql(page).toContain('{ wd:Q34189 wdt:P20 ?answer }');
  });

  test('the model’s reading is one key away, and is told apart from the reviewer’s own', async () => {
    const page = await reviewOne('Where was Jorge Luis Borges born?', asking(`${NERUDA} wdt:P1082 ?answer`));
    const origin = () => page.getByRole('group', { name: 'Where this case comes from' }).innerText();
    const { model } = await site.server.ask('Where was Jorge Luis Borges born?');
    expect(await origin()).toMatch(new RegExp(`Imported, not checked.*${model.version}`, 's'));
    await button(page, 'Try another reading').waitFor();
    await press(page, 'r');
    await answer(page).toContain('Buenos Aires');
    expect(await origin()).toContain('Edited by you');
  });

  test.for([
    ['🚀 Who founded SpaceX?', 'SpaceX', 'SpaceX', 'SpaceX'],
    ['Where was E\u0301mile Zola born?', 'E\u0301mile', 'Zola', 'E\u0301mile Zola'],
    ["Did O'Higgins play AC/DC at -1.5 in C#?", 'AC', 'C#', 'AC/DC at -1.5 in C#'],
  ])('%s keeps its span from screen to server', async ([question, first, last, mention]) => {
    const page = await reviewOne(question, asking(`${NERUDA} wdt:P112 ?answer`));
    for (const text of new Set([first, last])) await word(page, text).click();
    await press(page, '1', 'Escape', 'a');
    await saveState(page).toBe('All saved');
    const { accepted } = await site.caseOf(question);
    expect([...accepted.question].slice(accepted.slots[0].start, accepted.slots[0].end).join('')).toBe(
      mention,
    );
  });

  test('mended wording keeps its marks, and recent work reopens it with its comment', async () => {
    const question = 'wher Pablo Neruda born';
    const page = await reviewOne(question, asking(`${NERUDA} wdt:P19 ?answer`));
    await press(page, 'w');
    await page.getByRole('textbox', { name: 'Mend the wording' }).fill('🚀 Where was Pablo Neruda born?');
    await press(page, 'Enter', 'c');
    await page.keyboard.type('Was a mess');
    await press(page, 'Enter', 'a');
    await emptyQueue(page);
    await press(page, 'h');
    await button(page, /^🚀 Where was Pablo Neruda born/).click();
    await words(page).waitFor();
    expect(await tagged(page)).toEqual(['Pablo B-sbj_1', 'Neruda I-sbj_1']);
    expect(await page.getByRole('main').innerText()).toMatch(/Annotated by you.*Your comment: Was a mess/s);
  });

  test('undo takes back a submit, a reject and a skip, and a stray key rejects nothing', async () => {
    const question = 'Where was Pablo Neruda born, on second thoughts?';
    const page = await reviewOne(question, asking(`${NERUDA} wdt:P19 ?answer`));
    const state = () => eventually(async () => (await site.caseOf(question)).state);
    for (const [keys, outcome] of [
      [['a'], 'accepted'],
      [['x', '2'], 'rejected'],
      [['s'], 'imported'],
    ]) {
      await press(page, ...keys);
      await emptyQueue(page);
      await state().toBe(outcome);
      await press(page, 'u');
      await words(page).waitFor();
      await state().toBe('imported');
    }
    await press(page, 'x', 'a', 's', 'Escape');
    await saveState(page).toBe('All saved');
    expect((await site.caseOf(question)).reviews.map(({ status }) => status)).toEqual([
      'undone',
      'undone',
      'undone',
    ]);
  });

  test('the queue can be filtered', async () => {
    const page = await site.review(
      await site.add({
        'Where was Pablo Neruda born, if filtered?': asking(`${NERUDA} wdt:P19 ?answer`),
        'Is Pablo Neruda human?': `ASK WHERE { ${NERUDA} wdt:P31 wd:Q5 }`,
      }),
    );
    await button(page, '1 filter').click();
    await page.getByLabel('Shape').selectOption('Yes or no');
    await press(page, 'Escape');
    await sparql(page).toContain('ASK');
    await press(page, 's');
    await page.getByText('No more cases match your filter').waitFor();
    expect(page.url()).toContain('shape=yes-no');
  });
});
