import { browserPath, NO_BROWSER } from '../../cli/benchmark/browser.ts';

export { launchBrowser } from '../../cli/benchmark/browser.ts';

export const hasBrowser = browserPath !== undefined;

if (!hasBrowser) {
  if (process.env.CI) throw new Error(NO_BROWSER);
  // Written directly, as some reporters hide the console.
  process.stderr.write(`Skipping browser tests. ${NO_BROWSER}\n`);
}
