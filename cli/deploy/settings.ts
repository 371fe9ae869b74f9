/** A deployment's settings, held to the checks that the Worker itself makes. No message shows a value. */
import { parseEnv } from 'node:util';
import { InputError } from '../../core/errors.ts';
import { settingProblems } from '../../functions/accounts/settings.ts';
import type { AccountVariables } from '../../functions/accounts/settings.ts';
import { gpuSettings } from '../../functions/inference/gpu-settings.ts';
import type { GpuVariables } from '../../functions/inference/gpu-settings.ts';
import { linkerSettings } from '../../functions/linkers/settings.ts';
import type { LinkerVariables } from '../../functions/linkers/settings.ts';
import { CONTACT_ADVICE, userAgentOf } from '../../functions/wikidata/settings.ts';
import type { WikidataVariables } from '../../functions/wikidata/settings.ts';
import { readText } from '../dataset/files.ts';

type Name = Exclude<
  keyof (AccountVariables & WikidataVariables & GpuVariables & LinkerVariables) | 'ANSWER_CACHE',
  'GRAPH_KIND'
>;
type Settings = Record<string, unknown>;

const [TEXT, ADDRESS, OPTIONAL] = ['x'.repeat(32), 'https://example.invalid/', ''];

/** Every setting, with a value that passes. It stands in for a stored secret, which cannot be read back. */
const PASSING: Record<Name, string> = {
  CONTACT: ADDRESS,
  AUTH_SECRET: TEXT,
  FIRST_ADMIN: 'github:1',
  GITHUB_CLIENT_ID: TEXT,
  GITHUB_CLIENT_SECRET: TEXT,
  WIKIMEDIA_CLIENT_ID: TEXT,
  WIKIMEDIA_CLIENT_SECRET: TEXT,
  TURNSTILE_SITE_KEY: TEXT,
  TURNSTILE_SECRET: TEXT,
  SPARQL_URL: ADDRESS,
  WIKIDATA_API: ADDRESS,
  WIKIDATA_DEADLINE_SECONDS: '1',
  WIKIDATA_REQUESTS_PER_MINUTE: '1',
  ANSWER_CACHE: OPTIONAL,
  GPU_URL: ADDRESS,
  GPU_TOKEN: TEXT,
  GPU_DEADLINE_MS: OPTIONAL,
  GPU_WHEN_UNSURE: OPTIONAL,
  EDGE_MAX_IN_FLIGHT: OPTIONAL,
  AIDA_URL: ADDRESS,
  FALCON_URL: ADDRESS,
  OPENTAPIOCA_URL: ADDRESS,
  SPOTLIGHT_URL: ADDRESS,
  TAGME_URL: ADDRESS,
  TAGME_TOKEN: TEXT,
  LINKER_DEADLINE_MS: OPTIONAL,
  LINKER_ORDER: OPTIONAL,
  ENSEMBLE: OPTIONAL,
  ENSEMBLE_SIZE: OPTIONAL,
  ENSEMBLE_STOP_FILTER: OPTIONAL,
  ENSEMBLE_TIE_BREAK: OPTIONAL,
};

/** An empty value counts as not given, and leaves a stored secret as it is. */
export async function readSettingsFile(file?: string): Promise<Record<string, string>> {
  const lines = file === undefined ? [] : (await readText(file)).split(/\r\n?|\n/);
  const bad = lines.findIndex((line) => !/^\s*(#|$|(export +)?\w+ *=)/.test(line));
  if (bad >= 0) throw new InputError(`Line ${bad + 1} of ${file} is not NAME=value.`);
  const entries = lines.flatMap((line) => Object.entries(parseEnv(line.trim())));
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => Boolean(entry[1])));
}

const problemsOf = (settings: Settings): string[] => [
  ...settingProblems(settings),
  ...[gpuSettings(settings), linkerSettings(settings, true)].flatMap((read) =>
    read && 'problem' in read ? read.problem : [],
  ),
];

const isReachable = (text: string): boolean => {
  const url = URL.parse(text);
  return (
    url !== null && /^https?:$/.test(url.protocol) && !/^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname)
  );
};

function faultOf(name: string, value: unknown): string | undefined {
  if (!Object.hasOwn(PASSING, name)) return `${name} is not a setting of a deployment.`;
  if (name === 'CONTACT' && !userAgentOf({ CONTACT: value }))
    return `CONTACT is not usable. ${CONTACT_ADVICE}`;
  if (/_(URL|API)$/.test(name) && !`${value}`.trim().split(/\s+/).every(isReachable))
    return `${name} must be an http or https URL that Cloudflare can reach.`;
  if (/^WIKIDATA_(DEADLINE|REQUESTS)/.test(name) && !(Number(value) > 0))
    return `${name} must be a positive number.`;
  if (name === 'ANSWER_CACHE' && !/^(true|false)$/.test(`${value}`)) return `${name} must be true or false.`;
  return undefined;
}

/** Refuses a value that is wrong whatever else is stored. `vars` are those of wrangler.toml. */
export function checkGiven(vars: Settings, secrets: Settings): void {
  const given = { ...vars, ...secrets };
  const faults = [
    ...Object.keys(vars)
      .filter((name) => /_(SECRET|TOKEN)$/.test(name))
      .map((name) => `${name} is a secret: move it from wrangler.toml to the file of --settings.`),
    ...Object.entries(given).flatMap(([name, value]) => faultOf(name, value) ?? []),
    ...problemsOf({ ...PASSING, ...given }),
  ];
  if (faults.length > 0) throw new InputError(faults.join('\n'));
}

export const missingContact = (given: Settings, stored: string[]): string | undefined =>
  given.CONTACT || stored.includes('CONTACT')
    ? undefined
    : `Give --contact ADDRESS, or set CONTACT. ${CONTACT_ADVICE}`;

/** What leaves a part switched off, such as sign-in. The site answers questions without it. */
export const stillToSet = (given: Settings, stored: string[]): string[] =>
  problemsOf({ ...Object.fromEntries(stored.map((name) => [name, PASSING[name as Name]])), ...given });
