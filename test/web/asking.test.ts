import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../web/examples.ts';
import { hasBrowser } from './browser.ts';
import { ask, MISTRAL, region, settled, submit, useProduct } from './page.ts';

describe.runIf(hasBrowser)('asking on the page', () => {
  const openPage = useProduct();

  test('shows the answer, then how it was reached', async () => {
    const page = await openPage({ permissions: ['clipboard-read', 'clipboard-write'] });
    await ask(page, MISTRAL);

    const answer = region(page, 'Answer');
    expect(await answer.getByRole('link', { name: 'Vicuña' }).getAttribute('href')).toContain('Q201007');
    expect(await answer.textContent()).toContain('starter graph');
    expect(await page.locator('mark').allTextContents()).toEqual(['Gabriela Mistral']);
    expect(await region(page, 'Diagram').getByRole('img').textContent()).toContain('place of birth');
    expect(await region(page, 'SPARQL').innerText()).toContain('wd:Q80871 wdt:P19');

    await page.getByRole('button', { name: 'Copy' }).click();
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('wd:Q80871 wdt:P19');
  });

  test.for(EXAMPLES)('answers the example $question', async ({ question }) => {
    const page = await openPage();
    await page.getByRole('link', { name: question }).click();
    expect(await region(page, 'Answer').getAttribute('data-status')).toBe('answered');
  });

  test('opens a shared address, and goes back and forward', async () => {
    const page = await openPage();
    await page.goto(`/?q=${encodeURIComponent(MISTRAL)}`);
    await page.getByRole('link', { name: 'Vicuña' }).waitFor();
    await ask(page, 'When was Marie Curie born?');

    await page.goBack();
    await page.getByRole('link', { name: 'Vicuña' }).waitFor();
    expect(await page.getByRole('textbox').inputValue()).toBe(MISTRAL);

    await page.goForward();
    await region(page, 'Question').getByText('When was Marie Curie born?').waitFor();
  });

  test('runs another reading with one click, and keeps it in the address', async () => {
    const page = await openPage();
    const reading = () => region(page, 'Reading').getByRole('paragraph').innerText();
    await ask(page, MISTRAL);
    const first = await reading();
    const other = region(page, 'Other readings').getByRole('link').first();
    const offered = await other.innerText();

    await other.click();
    await settled(page);
    const picked = await reading();
    expect(picked).not.toBe(first);
    expect(offered).toContain(picked);

    await page.reload();
    expect(await reading()).toBe(picked);
  });

  test('never lets a slow reply replace a newer one', async () => {
    const page = await openPage();
    const release = Promise.withResolvers<void>();
    const delivered = Promise.withResolvers<void>();
    await page.route('/api/ask', async (route) => {
      if (route.request().postDataJSON().question === MISTRAL) return route.continue();
      const response = await route.fetch();
      await release.promise;
      delivered.resolve(route.fulfill({ response }));
    });

    await submit(page, 'When was Marie Curie born?');
    await ask(page, MISTRAL);
    release.resolve();
    await delivered.promise;
    await page.evaluate(() => fetch('/api/health'));
    expect(await region(page, 'Answer').innerText()).toContain('Vicuña');
  });

  test('keeps markup in a question as text', async () => {
    const page = await openPage();
    const question = 'Where was Gabriela Mistral born? <img src=x><b>';
    await ask(page, question);
    expect(await region(page, 'Question').getByRole('paragraph').textContent()).toBe(question);
    expect(await page.locator('img, b').count()).toBe(0);
  });

  test('marks the right words after an emoji', async () => {
    const page = await openPage();
    await ask(page, `🌍 ${MISTRAL}`);
    expect(await page.locator('mark').allTextContents()).toEqual(['Gabriela Mistral']);
  });

  test('says why a question was refused', async () => {
    const page = await openPage();
    await ask(page, 'why '.repeat(200));
    expect(await region(page, 'Problem').innerText()).toContain('500');
  });

  test('offers to try again when the server does not reply', async () => {
    const page = await openPage();
    await page.route('/api/ask', (route) => route.abort(), { times: 1 });
    await ask(page, MISTRAL);
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByRole('link', { name: 'Vicuña' }).waitFor();
  });
});
