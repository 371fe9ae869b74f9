import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from '../../cli/paths.ts';
import { startServer } from '../../cli/server/server.ts';

const newFolder = () => mkdtempSync(join(tmpdir(), 'quiddity-'));
const remove = (folder) => rmSync(folder, { recursive: true, force: true });

/** A folder that lasts for one test. */
export function scratchFolder() {
  const folder = newFolder();
  onTestFinished(() => remove(folder));
  return folder;
}

/** The Worker in workerd with the released models, on a new state folder unless `options` names one. */
export async function startProduct(options = {}) {
  const state = newFolder();
  const server = await startServer({ state, ...options });
  return {
    url: server.url,
    state: options.state ?? state,
    async ask(question, rest = {}) {
      const body = JSON.stringify({ question, ...rest });
      return (await fetch(`${server.url}/api/ask`, { method: 'POST', body })).json();
    },
    async close() {
      await server.close();
      remove(state);
    },
  };
}

export function quiddity(...args) {
  return new Promise((resolve) => {
    execFile(process.execPath, [join(ROOT, 'cli/main.ts'), ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });
}
