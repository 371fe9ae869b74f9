import axe from 'axe-core';
import type { Page } from 'playwright-core';

export const sidewaysScroll = (page: Page) =>
  page.locator('html').evaluate((html) => html.scrollWidth - html.clientWidth);

export async function seriousViolations(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
