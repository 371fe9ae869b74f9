import { describe, expect, test } from 'vitest';
import { startProduct } from '../support/product.ts';
import { hasBrowser } from './browser.ts';
import { asking, button, eventually, NERUDA, press, saveState, sparql, useSite, words } from './site.ts';

describe.runIf(hasBrowser)('the review page loses no work', () => {
  const site = useSite(startProduct);
  const FACT = asking(`${NERUDA} wdt:P19 ?answer`);
  const verdictsOn = async (question) => (await site.caseOf(question)).reviews.map(({ verdict }) => verdict);

  test('to a reload', async () => {
    const page = await site.review(await site.add({ 'Reload one?': FACT, 'Reload two?': FACT }));
    const question = await words(page).innerText();
    await press(page, 'f');
    await saveState(page).toBe('Draft kept in this browser');
    await page.reload();
    await sparql(page).toBe(asking(`?answer wdt:P19 ${NERUDA}`));
    expect(await words(page).innerText()).toBe(question);
  });

  test('to a lost connection, through which the next case still appears', async () => {
    const page = await site.review(await site.add({ 'Offline one?': FACT, 'Offline two?': FACT }));
    await page.context().setOffline(true);
    await press(page, 'a', 'a');
    await saveState(page).toBe('Not sent yet: 2 changes kept in this browser');
    await page.context().setOffline(false);
    await saveState(page).toBe('All saved');
    expect([await verdictsOn('Offline one?'), await verdictsOn('Offline two?')]).toEqual([
      ['accept'],
      ['accept'],
    ]);
  });

  test('to lost replies and a reload, and doubles none', async () => {
    const page = await site.review(await site.add({ 'Lost reply?': FACT }));
    await page.route('**/api/review/reviews', (route) => route.fetch().then(() => route.abort()));
    await press(page, 'a');
    await saveState(page).toContain('Not sent yet');
    await page.unrouteAll({ behavior: 'wait' });
    await page.reload();
    await saveState(page).toBe('All saved');
    expect(await verdictsOn('Lost reply?')).toEqual(['accept']);
  });

  test('to a refusal', async () => {
    const page = await site.review(await site.add({ 'Refused?': FACT }));
    await page.route('**/api/review/reviews', (route) => route.continue({ postData: '{}' }), { times: 1 });
    await press(page, 'f', 'a');
    await saveState(page).toBe('1 change not saved');
    await button(page, 'Open it again').click();
    await sparql(page).toBe(asking(`?answer wdt:P19 ${NERUDA}`));
    await press(page, 'a');
    await eventually(() => verdictsOn('Refused?')).toEqual(['accept']);
  });
});
