/** The pages in Chromium, each time with an empty cache. */
import { gzipSync } from 'node:zlib';
import type { Page, Response } from 'playwright-core';
import { browserPath, launchBrowser, NO_BROWSER } from './browser.ts';
import { Samples } from './figures.ts';
import { ask } from './http.ts';
import { startProduct } from './setup.ts';
import type { Part } from './setup.ts';

/** A class of CodeMirror's own. */
const EDITOR_MARK = 'cm-scroller';

function scriptsOf(page: Page): () => Promise<Buffer[]> {
  const scripts: Response[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response));
  return () => Promise.all(scripts.map((script) => script.body()));
}

export const pages: Part = async (setup) => {
  if (!browserPath) return { notes: [`The pages were left out. ${NO_BROWSER}`] };
  const state = await setup.scratch();
  await using product = await startProduct({ ...setup, state });
  await ask(product, 'Who wrote Hamlet?', true);
  await using browser = await launchBrowser();
  const times = new Samples();
  const scripts = new Map<string, Buffer[]>();

  async function visit(path: string, shown: string, use?: (page: Page) => Promise<unknown>): Promise<void> {
    await using page = await browser.newPage();
    const loaded = scriptsOf(page);
    await times.time(`Open ${path}`, async () => {
      await page.goto(product.url + path);
      await page.locator(shown).first().waitFor();
    });
    await use?.(page);
    await page.waitForLoadState('networkidle');
    scripts.set(path, [await loaded(), scripts.get(path) ?? []].sort((a, b) => b.length - a.length)[0]!);
  }

  for (const question of setup.questions.slice(0, setup.full ? 10 : 3)) {
    await visit('/', 'form', async (page) => {
      await page.getByRole('textbox').fill(question);
      await times.time('Ask, and see the answer', async () => {
        await Promise.all([page.waitForResponse(/\/api\/ask/), page.keyboard.press('Enter')]);
        await page.locator('[aria-busy=false]').waitFor();
      });
    });
    await visit('/review', '[role=listbox]');
  }
  for (const path of ['/progress', '/datasets', '/docs']) await visit(path, 'h1');

  const kilobytes = (path: string): number =>
    scripts.get(path)!.reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000;
  const withEditor = [...scripts].filter(
    ([path, own]) => path !== '/review' && own.some((script) => script.includes(EDITOR_MARK)),
  );
  return {
    timings: times.all(),
    targets: [
      { name: 'The ask page’s gzipped JavaScript', value: kilobytes('/'), unit: ' KB', atMost: 100 },
      { name: 'Pages but /review that load the editor', value: withEditor.length, unit: '', atMost: 0 },
    ],
    notes: [
      `Gzipped JavaScript: ${[...scripts.keys()].map((path) => `${path} ${Math.round(kilobytes(path))} KB`).join(', ')}.`,
    ],
  };
};
