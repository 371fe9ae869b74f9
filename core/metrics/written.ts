/** A query or a template in the forms that the measures compare. */
import { repairQuery } from '../dataset/repair.ts';
import { InputError } from '../errors.ts';
import { decodeQuery, encodeQuery } from '../export/fairseq.ts';
import { looseKey, templateKey } from '../query/key.ts';
import { parseQuery } from '../query/parse.ts';
import { printQuery } from '../query/print.ts';
import { deriveTemplate } from '../query/template.ts';
import type { Query } from '../query/tree.ts';
import { withCanonicalVariables } from '../query/variables.ts';

export interface Written {
  text: string;
  /** In the thesis's encoding, for BLEU and string accuracy. */
  words: string[];
  /** Both are missing when the text is not a query. */
  query?: Query;
  key?(): string;
}

const wordsIn = (encoded: string): string[] => encoded.match(/\S+/g) ?? [];

function written(query: Query, keyOf: (query: Query) => string): Written {
  const text = printQuery(query);
  let key: string | undefined;
  return { text, words: wordsIn(encodeQuery(text)), query, key: () => (key ??= keyOf(query)) };
}

export const writtenQuery = (query: Query): Written => written(query, looseKey);

export const templateOf = (whole: Written): Written =>
  whole.query ? written(deriveTemplate(whole.query).template, () => templateKey(whole.query!)) : whole;

function orAsGiven(text: string, isEncoded: boolean, read: () => Written): Written {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { text, words: wordsIn(isEncoded ? text : encodeQuery(text)) };
  }
}

/** It gets the gold query's repairs, so that a system that copies a set's own spelling is right. */
export const readQuery = (text: string, isEncoded: boolean, isLcquad: boolean): Written =>
  orAsGiven(text, isEncoded, () =>
    writtenQuery(repairQuery(isEncoded ? printQuery(decodeQuery(text)) : text, isLcquad).query),
  );

export const readTemplate = (text: string, isEncoded: boolean): Written =>
  orAsGiven(text, isEncoded, () =>
    written(withCanonicalVariables((isEncoded ? decodeQuery : parseQuery)(text)), templateKey),
  );

export const isSame = (a?: Written, b?: Written): boolean =>
  a?.key !== undefined && b?.key !== undefined && (a.text === b.text || a.key() === b.key());
