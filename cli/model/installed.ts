/** A state's promoted bundles, in its models/ folder, and the gate's verdicts that promotion rests on. */
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { InputError } from '../../core/errors.ts';
import type { Verdict } from '../../core/metrics/gate.ts';
import { copyBundle, verifyBundle, versionOf } from '../bundle.ts';
import { readText, writeWhole } from '../dataset/files.ts';
import { lockOrRefuse } from '../lock.ts';
import { RELEASED_BUNDLE } from '../paths.ts';

const History = z.array(z.string().check(z.regex(/^[\da-f]+$/)));

const historyFile = (state: string): string => join(state, 'models/promoted.json');
const folderOf = (state: string, version?: string): string =>
  version ? resolve(state, 'models', version) : RELEASED_BUNDLE;
const verdictFile = (state: string, candidate: string, installed: string): string =>
  join(state, 'models/verdicts', `${candidate}-against-${installed}.json`);

const lockHistory = (state: string): Disposable =>
  lockOrRefuse(join(state, 'models/promoted.lock'), 'changing the installed model');

/** Worked out from the files, since a manifest can claim any version. */
export const checkedVersion = async (bundle: string): Promise<string> =>
  versionOf(await verifyBundle(bundle));

/** The versions that were promoted and not rolled back, oldest first. */
export async function promotions(state: string): Promise<string[]> {
  const file = historyFile(state);
  if (!existsSync(file)) return [];
  try {
    return History.parse(JSON.parse(await readText(file)));
  } catch (cause) {
    throw new InputError(`${file} is damaged. Delete it to go back to the released model.`, { cause });
  }
}

/** The folder of the bundle to serve and to deploy: the one promoted last, or else the released one. */
export const installedBundle = async (state: string): Promise<string> =>
  folderOf(state, (await promotions(state)).at(-1));

/** Writing there would get round the gate, and leave nothing to roll back to. */
export async function refuseInstalled(state: string, folder: string): Promise<void> {
  if ((await promotions(state)).some((version) => folderOf(state, version) === resolve(folder)))
    throw new InputError(`${folder} holds a promoted model. Choose another folder.`);
}

export const recordVerdict = (state: string, candidate: string, installed: string, verdict: Verdict) =>
  writeWhole(verdictFile(state, candidate, installed), JSON.stringify(verdict, null, 2));

export async function promote(state: string, bundle: string): Promise<string> {
  using _lock = lockHistory(state);
  const [candidate, installed] = [
    await checkedVersion(bundle),
    await checkedVersion(await installedBundle(state)),
  ];
  if (candidate === installed) throw new InputError(`Model ${candidate} is installed already.`);
  const file = verdictFile(state, candidate, installed);
  if (!existsSync(file)) {
    throw new InputError(
      `${candidate} has not passed the gate against the installed model, ${installed}. Run \`quiddity model gate\` first.`,
    );
  }
  const { refusals } = JSON.parse(await readText(file)) as Verdict;
  if (refusals.length > 0) throw new InputError([`The gate refused ${candidate}.`, ...refusals].join('\n'));
  await copyBundle(bundle, folderOf(state, candidate));
  await writeWhole(historyFile(state), JSON.stringify([...(await promotions(state)), candidate]));
  return candidate;
}

/** Gives the folder of the bundle that was installed, which stays. */
export async function rollBack(state: string): Promise<string> {
  using _lock = lockHistory(state);
  const history = await promotions(state);
  if (history.length === 0)
    throw new InputError('There is nothing to roll back: the released model is installed.');
  await writeWhole(historyFile(state), JSON.stringify(history.slice(0, -1)));
  return folderOf(state, history.at(-1));
}
