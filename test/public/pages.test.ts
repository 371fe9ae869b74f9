import { describe, expect, test } from 'vitest';
import { startDeployment } from '../support/deployment.ts';
import { hasBrowser } from '../web/browser.ts';
import { seriousViolations, sidewaysScroll } from '../web/checks.ts';
import { region } from '../web/page.ts';
import { button, eventually, PHONE, useSite } from '../web/site.ts';

describe.skipIf(!hasBrowser)('in a browser', () => {
  const site = useSite(startDeployment);

  test('/docs shows the document on a phone, and its examples run', async () => {
    // Loads the models, which can take longer than a page is waited for.
    await site.server.ask('Who wrote Hamlet?');
    const page = await site.open('/docs', PHONE);
    await eventually(() => region(page, 'Reply').innerText()).toContain('calibrated chance');
    for (const name of [
      'Ask a question',
      'Ask with a link',
      'Answer for GERBIL',
      'Write a query for TEXT2SPARQL',
    ]) {
      await button(region(page, name), 'Send').click();
      await eventually(() => region(page, name).innerText()).toMatch(/Status 200[^]*wd:Q80871/i);
    }
    await region(page, 'Ask a question').getByLabel('question', { exact: true }).fill("Who's <b>?");
    expect(await region(page, 'Ask a question').innerText()).toContain(`-d '{"question":"Who'\\''s <b>?"}'`);
    const hosts = await page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => new URL(name).origin),
    );
    expect([...new Set(hosts)]).toEqual([site.server.url]);
    expect([await seriousViolations(page), await sidewaysScroll(page)]).toEqual([[], 0]);
  });

  test('an admin issues a key, and revokes it', async () => {
    const page = await site.open('/review/curate#keys', { as: site.curator });
    await page.getByLabel('Name').fill('<b>A lab</b>');
    await button(page, 'Issue a key').click();
    const headers = { authorization: `Bearer ${await page.locator('.secret').innerText()}` };
    const status = async () => (await fetch(`${site.server.url}/api/openapi.json`, { headers })).status;
    expect(await status()).toBe(200);
    expect(await page.getByRole('listitem').innerText()).toContain('<b>A lab</b>');
    expect(await seriousViolations(page)).toEqual([]);
    await button(page, 'Revoke').click();
    await button(page.getByRole('dialog'), 'Revoke').click();
    await page.getByRole('listitem').waitFor({ state: 'detached' });
    expect(await status()).toBe(401);
  });
});
