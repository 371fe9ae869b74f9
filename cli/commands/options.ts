import { InvalidArgumentError, Option } from 'commander';
import type { Command } from 'commander';
import { CONTACT_ADVICE, isContact } from '../../functions/wikidata/settings.ts';

export const stateOption = (): Option =>
  new Option('--state <dir>', 'the folder that holds the graph and other local data').default('.quiddity');

export const modelsOption = (): Option =>
  new Option('--models <dir>', 'a model bundle to use in place of the installed one');

function contact(value: string): string {
  if (!isContact(value.trim()))
    throw new InvalidArgumentError(`${CONTACT_ADVICE} Use ASCII, and no brackets.`);
  return value.trim();
}

/** The options that choose the graph. */
export const withGraphOptions = (command: Command): Command =>
  command
    .option('--live', 'answer from all of Wikidata, over the internet; needs --contact')
    .option(
      '--contact <address>',
      'your email address or web page, sent to Wikimedia with each request',
      contact,
    )
    .option(
      '--sparql <url>',
      'a SPARQL endpoint in place of the embedded graph or Wikidata’s; repeat it for ones to fall back on',
      (url, earlier: string[] = []) => [...earlier, new URL(httpUrl(url)).href],
    )
    .option('--wikidata-api <url>', 'with --live, a mirror of https://www.wikidata.org/w/api.php', httpUrl);

export function httpUrl(value: string): string {
  if (!/^https?:$/.test(URL.parse(value)?.protocol ?? ''))
    throw new InvalidArgumentError('Give an http or https URL.');
  return value;
}

export const wholeNumber =
  (least: number, most = Number.MAX_SAFE_INTEGER) =>
  (value: string): number => {
    if (/^\d+$/.test(value) && +value >= least && +value <= most) return +value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };

export const siteOption = (): Option =>
  new Option('--url <url>', 'act on a deployment, with a key for datasets in QUIDDITY_KEY')
    .argParser(httpUrl)
    .conflicts('models');
