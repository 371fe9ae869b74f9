/** The Chromium that is installed, for the benchmark and the tests. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const QUIET_FLAGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--no-first-run',
];

function findBrowser(): string | undefined {
  const { CHROMIUM, PATH = '', PROGRAMFILES, LOCALAPPDATA } = process.env;
  if (CHROMIUM) return CHROMIUM;
  const onPath = PATH.split(delimiter).flatMap((folder) => COMMANDS.map((command) => join(folder, command)));
  const onMac = ['Chromium', 'Google Chrome'].map(
    (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
  );
  const onWindows = [PROGRAMFILES, process.env['PROGRAMFILES(X86)'], LOCALAPPDATA].flatMap((folder) =>
    folder ? join(folder, 'Google/Chrome/Application/chrome.exe') : [],
  );
  return [...onPath, ...onMac, ...onWindows].find((path) => existsSync(path));
}

export const browserPath = findBrowser();
export const NO_BROWSER = 'No Chromium or Chrome was found. Install one, or set CHROMIUM to its path.';

export const launchBrowser = (): Promise<Browser> =>
  chromium.launch({ executablePath: browserPath, args: QUIET_FLAGS });
