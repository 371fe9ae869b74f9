import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { factOf } from '../review/support.ts';
import { startDeployment } from '../support/deployment.ts';
import { runSql } from '../support/storage.ts';
import { hasBrowser } from '../web/browser.ts';
import { seriousViolations, sidewaysScroll } from '../web/checks.ts';
import { region } from '../web/page.ts';
import { button, PHONE, useSite } from '../web/site.ts';
import { caseOf, importRows } from './support.ts';

const MARKUP = 'Is <img src=x> a picture?';
const SLOW = { timeout: 40_000 };

describe.skipIf(!hasBrowser)('/datasets', () => {
  const site = useSite(startDeployment);

  it('lets an admin export, withdraw a case and withdraw a version', async () => {
    const page = await site.open('/datasets', { as: site.curator });
    await page.getByRole('heading', { name: 'There is no version to download yet.' }).waitFor();
    const rows = [MARKUP, 'Second?', 'Third?'].map((question, at) => ({ question, query: factOf(at + 1) }));
    await importRows(site.curator, 'set', rows, { licence: 'CC0-1.0' });
    await button(page, 'Export now').click();
    await page.getByRole('heading', { name: /^3 questions/ }).waitFor(SLOW);
    await button(page, 'Export now').click();
    await page.getByText('No case has changed since').waitFor(SLOW);

    await page.goto(`/review/curate#case-${(await caseOf(site.curator, 'Third?')).id}`);
    await button(page, 'Withdraw from the dataset').click();
    await page.getByRole('link', { name: 'Earlier ones' }).click();
    await button(page, 'Export now').click();
    await page.getByRole('heading', { name: /^2 questions/ }).waitFor(SLOW);

    await region(page, 'Versions').getByRole('link').last().click();
    await page.getByRole('heading', { name: /^3 questions/ }).waitFor();
    await button(page, /^Withdraw/).click();
    await button(page.getByRole('dialog'), /^Withdraw/).click();
    await region(page, 'Versions').getByText('Withdrawn').waitFor();
    expect(await seriousViolations(page)).toEqual([]);
  }, 180_000);

  it.each([
    ['a desk', {}],
    ['a phone in the dark', { ...PHONE, colorScheme: 'dark' }],
  ])('shows anyone the contents, the files and a failure, on %s', async (_, options) => {
    runSql(
      site.server.state,
      "INSERT INTO export_runs (key, status, stage, active_at) VALUES ('x', 'failed', 'publishing', 0)",
    );
    const page = await site.open('/datasets', options);
    await region(page, 'Preview').getByText(MARKUP).waitFor();
    expect(await region(page, 'Shapes').innerText()).toMatch(/One fact\s+2/);
    expect(await region(page, 'Downloads').innerText()).toContain(
      `"train": "${site.server.url}/api/datasets/20`,
    );
    expect(await page.getByRole('alert').innerText()).toContain('while publishing');
    expect(await page.getByRole('button').count()).toBe(0);
    expect(await seriousViolations(page)).toEqual([]);
    expect(await sidewaysScroll(page)).toBeLessThanOrEqual(0);

    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('train.en').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toContain('Second ?\n');
  });
});
