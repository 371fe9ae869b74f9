import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '../../web/examples.ts';
import { hasBrowser } from './browser.ts';
import { seriousViolations, sidewaysScroll } from './checks.ts';
import { ask, MISTRAL, region, useProduct } from './page.ts';

async function brightness(page: Page, property: 'color' | 'backgroundColor'): Promise<number> {
  const color = await page.locator('body').evaluate((body, name) => getComputedStyle(body)[name], property);
  return Math.max(...color.match(/\d+/g)!.map(Number));
}

describe.runIf(hasBrowser)('the page', () => {
  const openPage = useProduct();

  test('does not scroll sideways on a phone', async () => {
    const page = await openPage({ viewport: { width: 320, height: 640 } });
    await page.getByText('How to get all of Wikidata').click();
    expect(await sidewaysScroll(page)).toBeLessThanOrEqual(0);
    for (const question of [...EXAMPLES.map((example) => example.question), `Who is ${'M'.repeat(200)}?`]) {
      await ask(page, question);
      expect(await sidewaysScroll(page), question).toBeLessThanOrEqual(0);
    }
  });

  test('follows the system into dark mode', async () => {
    const page = await openPage({ colorScheme: 'light' });
    expect(await brightness(page, 'backgroundColor')).toBeGreaterThan(200);
    await page.emulateMedia({ colorScheme: 'dark' });
    expect(await brightness(page, 'backgroundColor')).toBeLessThan(50);
    expect(await brightness(page, 'color')).toBeGreaterThan(200);
  });

  test('stays within its origin and its Content-Security-Policy', async () => {
    const page = await openPage();
    const origins = new Set<string>();
    const errors: string[] = [];
    page.on('request', (request) => origins.add(new URL(request.url()).origin));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));

    const response = await page.reload();
    await ask(page, MISTRAL);
    await region(page, 'Diagram').getByRole('img').waitFor();

    expect(response?.headers()['content-security-policy']).toContain("default-src 'none'");
    expect([...origins]).toEqual([new URL(page.url()).origin]);
    expect(errors).toEqual([]);
  });

  test.for(['light', 'dark'] as const)(
    'has no serious accessibility faults in %s mode',
    async (colorScheme) => {
      const page = await openPage({ colorScheme });
      expect(await seriousViolations(page)).toEqual([]);
      for (const question of [MISTRAL, 'Where was Zorkon Blivet born?']) {
        await ask(page, question);
        expect(await seriousViolations(page), question).toEqual([]);
      }
    },
  );
});
