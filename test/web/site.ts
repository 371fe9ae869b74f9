import type { Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { uploadFiles } from '../../core/review/upload.ts';
import { visitorOf } from '../support/deployment.ts';
import { launchBrowser } from './browser.ts';
import { region } from './page.ts';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const MISTRAL = 'wd:Q80871';
export const NERUDA = 'wd:Q34189';
export const asking = (facts: string) => `SELECT DISTINCT ?answer WHERE { ${facts} }`;

let sources = 0;

/** Runs a server and a browser around the current suite. A script error or a breach of the CSP fails the test. */
export function useSite(start) {
  let browser;
  const site = {
    server: undefined,
    curator: undefined,

    async open(path, { as, ...options } = {}): Promise<Page> {
      const context = await browser.newContext({ baseURL: site.server.url, ...options });
      context.setDefaultTimeout(10_000);
      await as?.enter(context);
      const page = await context.newPage();
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (line) => /Content.Security.Policy/i.test(line.text()) && errors.push(line.text()));
      onTestFinished(async () => {
        await context.close();
        expect(errors).toEqual([]);
      });
      await page.goto(path);
      return page;
    },

    /** Adds cases, given as queries by question, under a source of their own. Gives the address of their queue. */
    async add(cases: Record<string, string>) {
      const source = `set-${++sources}`;
      const rows = Object.entries(cases).map(([question, sparql]) => ({ question, sparql }));
      const file = { name: `${source}.json`, bytes: new TextEncoder().encode(JSON.stringify(rows)) };
      const post = (path, body) => site.curator.json('POST', path, body);
      expect((await uploadFiles([file], { post, onProgress() {} })).added).toBe(rows.length);
      return `/review?source=${source}`;
    },

    /** The review page, past its guide, with a case on screen. */
    async review(path, options = {}) {
      const page = await site.open(path, options);
      await button(page, 'Start reviewing').waitFor();
      await page.keyboard.press('Escape');
      await words(page).waitFor();
      return page;
    },

    /** What the server holds. */
    async caseOf(question) {
      const { cases } = await site.curator.json('GET', `/api/curate/cases?q=${encodeURIComponent(question)}`);
      return cases[0] && site.curator.json('GET', `/api/curate/cases/${cases[0].id}`);
    },
  };
  beforeAll(async () => {
    site.server = await start();
    site.curator = (await site.server.admin?.()) ?? visitorOf(site.server.url);
    browser = await launchBrowser();
  });
  afterAll(async () => {
    await browser?.close();
    await site.server?.close();
  });
  return site;
}

export const button = (within, name: string | RegExp) => within.getByRole('button', { name, exact: true });
export const words = (page: Page) => page.getByRole('listbox', { name: 'Words of the question' });
export const word = (page: Page, text: string) => words(page).getByText(text, { exact: true });
export const sparqlBox = (page: Page) => page.getByRole('textbox', { name: 'SPARQL' });
export const eventually = (read) => expect.poll(read, { timeout: 10_000 });
export const sparql = (page: Page) =>
  eventually(async () => (await sparqlBox(page).innerText()).replace(/\s+/g, ' '));
export const answer = (page: Page) => eventually(() => region(page, 'Answer').innerText());
export const saveState = (page: Page) =>
  eventually(() => page.getByRole('status', { name: 'Save state' }).innerText());
export const emptyQueue = (page: Page) => page.getByText('Nothing is left to review').waitFor();

/** Each word that has a slot, with its tag. */
export const tagged = async (page: Page) =>
  (await words(page).getByRole('option').allInnerTexts())
    .map((text) => text.replace(/\s+/g, ' '))
    .filter((text) => !text.endsWith(' O'));

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types into the open search and takes its first result, with no wait between. */
export async function searchFor(page: Page, text: string) {
  await page.getByRole('combobox', { name: 'Search' }).waitFor();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}
