import { InvalidArgumentError, Option } from 'commander';

export const stateOption = (): Option =>
  new Option('--state <dir>', 'the folder that holds the graph and other local data').default('.quiddity');

export const modelsOption = (): Option =>
  new Option('--models <dir>', 'a model bundle to use in place of the released one');

export const sparqlOption = (): Option =>
  new Option('--sparql <url>', 'a SPARQL endpoint to use in place of the embedded graph').argParser(httpUrl);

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
