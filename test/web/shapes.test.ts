import { describe, expect, test } from 'vitest';
import { COMPOSED_CASES } from '../starter/composed.ts';
import { startProduct } from '../support/product.ts';
import { hasBrowser } from './browser.ts';
import { sidewaysScroll } from './checks.ts';
import { region, settled } from './page.ts';
import { answer, asking, button, PHONE, sparql, useSite } from './site.ts';

describe.runIf(hasBrowser)('composed questions on the pages', () => {
  const site = useSite(startProduct);
  const review = async (question, query, options?) =>
    site.review(await site.add({ [question]: query }), options);
  const queryFor = (question) => COMPOSED_CASES.find((each) => each.question === question).sparql;

  test('a reviewer denies a fact, and makes another an alternative', async () => {
    const facts = '?answer wdt:P47 wd:Q183 . ?answer wdt:P47 wd:Q38 . ?answer wdt:P463 wd:Q458';
    const page = await review('What borders Germany or Italy outside the European Union?', asking(facts));
    await button(page, 'Not').last().click();
    await button(page, 'Or').first().click();
    await sparql(page).toMatch(/UNION .* FILTER\(NOT EXISTS \{ \?answer wdt:P463/);
    await answer(page).toMatch(/San Marino[^]*Switzerland/);
  });

  test('a reviewer ranks by a count', async () => {
    const query = `${asking('?answer wdt:P31 wd:Q634 . ?answer wdt:P398 ?moon')} ORDER BY DESC(?moon) LIMIT 1`;
    const page = await review('Which planet has the most moons?', query);
    await page.getByLabel('by how many').check();
    await sparql(page).toContain('GROUP BY ?answer ORDER BY DESC(COUNT(DISTINCT ?obj))');
    await answer(page).toContain('Jupiter');
  });

  test('a calculation is shown in words, and fits a phone', async () => {
    const question = 'How old is Pablo Neruda?';
    const page = await review(question, queryFor(question), PHONE);
    await answer(page).toContain('69');
    expect(await region(page, 'Query').innerText()).toContain('Work out the answer: full years from');
    expect(await sidewaysScroll(page)).toBe(0);
  });

  test('a click pins another namesake', async () => {
    const open = (id) => site.open(`/?q=Which+country+is+Milan+in&pin=${id}`);
    const meanings = (page) => page.getByRole('list', { name: 'Meanings of “Milan”' });
    // With the less likely Milan pinned, the other is always on offer.
    for (const [pinned, other, country] of [
      ['Q1645063', 'Q490', 'Italy'],
      ['Q490', 'Q1645063', 'United States'],
    ]) {
      const page = await open(pinned);
      await settled(page);
      if ((await meanings(page).count()) === 0) continue;
      await meanings(page).getByRole('link', { name: other }).click();
      await region(page, 'Answer').getByRole('link', { name: country, exact: true }).waitFor();
      return expect(new URL(page.url()).searchParams.getAll('pin')).toEqual([other]);
    }
    expect.unreachable('neither Milan offered the other');
  });
});
