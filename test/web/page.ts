import type { BrowserContextOptions, Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startProduct } from '../support/product.ts';
import { launchBrowser } from './browser.ts';

export const MISTRAL = 'Where was Gabriela Mistral born?';

/** Runs the product and a browser around the current suite. Returns a way to open a page in them. */
export function useProduct() {
  let product: Awaited<ReturnType<typeof startProduct>> | undefined;
  let browser: Browser | undefined;
  beforeAll(async () => {
    product = await startProduct();
    browser = await launchBrowser();
  });
  afterAll(async () => {
    await browser?.close();
    await product?.close();
  });

  return async function openPage(options: BrowserContextOptions = {}): Promise<Page> {
    const page = await browser!.newPage({ baseURL: product!.url, ...options });
    onTestFinished(() => page.close());
    await page.goto('/');
    return page;
  };
}

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const settled = (page: Page) => page.locator('[aria-busy=false]').waitFor();

export async function submit(page: Page, question: string) {
  await page.getByRole('textbox').fill(question);
  await page.keyboard.press('Enter');
}

export async function ask(page: Page, question: string) {
  await submit(page, question);
  await settled(page);
}
