/** Mends the known faults of published queries, LC-QuAD 2.0's above all. */
import { InputError } from '../errors.ts';
import { withYearComparison } from '../query/key.ts';
import { languageTested, withoutUnusedLabels } from '../query/labels.ts';
import { MAX_QUERY_LENGTH, parseQuery } from '../query/parse.ts';
import { printQuery } from '../query/print.ts';
import { rewrite, termsOf } from '../query/rewrite.ts';
import { call, entityIdOf, isCall, text, variable } from '../query/tree.ts';
import type { Expression, Query } from '../query/tree.ts';
import { withCanonicalVariables } from '../query/variables.ts';

const TEXT_REPAIRS: Record<string, (sparql: string) => string> = {
  'stranded-triple': (sparql) =>
    sparql.replace(/\}\s*\.?\s*(\?\w+ wdt:P\d+ wd:\w+)\s*\.?\s*(?=ORDER\b)/i, '. $1 } '),
  'stray-letter-in-number': (sparql) => sparql.replace(/(?<=[=<>]\s*)t(?=\d)/g, ''),
  'unescaped-string': (sparql) =>
    sparql.replace(/(?<=contains\((?:\?\w+|lcase\(\?\w+\)),\s*)'(.*?)'(?=\)\))/is, (_, value: string) =>
      JSON.stringify(value),
    ),
};

function withMulLabels(node: Expression): Expression {
  const tested = isCall(node, '=') && node.args.some((arg) => arg.kind === 'literal' && arg.value === 'en');
  const label = tested && languageTested(node);
  return label ? call('IN', call('LANG', variable(label)), text('en'), text('mul')) : node;
}

const TREE_REPAIRS: Record<string, (query: Query, isLcquad: boolean) => Query> = {
  'year-as-text': (query) => rewrite(query, { expression: withYearComparison }),
  'label-plumbing': withoutUnusedLabels,
  'english-labels-only': (query) => rewrite(query, { expression: withMulLabels }),
  'five-for-the-highest': (query, isLcquad) =>
    isLcquad && query.orderBy.length > 0 && query.limit === 5 ? { ...query, limit: 1 } : query,
};

function parseMended(sparql: string, repairs: string[]): Query {
  try {
    return parseQuery(sparql);
  } catch (error) {
    if (sparql.length > MAX_QUERY_LENGTH) throw error;
    for (const [reason, repair] of Object.entries(TEXT_REPAIRS)) {
      const mended = repair(sparql);
      if (mended === sparql) continue;
      repairs.push(reason);
      return parseMended(mended, repairs);
    }
    throw error;
  }
}

/** The query with canonical variable names, and the reason for each repair. Throws an InputError if past repair. */
export function repairQuery(sparql: string, isLcquad = false): { query: Query; repairs: string[] } {
  const repairs: string[] = [];
  let query = parseMended(sparql, repairs);
  for (const { term } of termsOf(query)) {
    if (term.kind === 'slot') throw new InputError(`the placeholder ${term.name} is not filled`);
    const isItem = term.kind === 'iri' && /^(wd:|<http:\/\/www\.wikidata\.org\/entity\/)/.test(term.name);
    if (isItem && !entityIdOf(term)) throw new InputError(`${term.name} is not a Wikidata id`);
  }
  for (const [reason, repair] of Object.entries(TREE_REPAIRS)) {
    const mended = repair(query, isLcquad);
    if (printQuery(mended) !== printQuery(query)) repairs.push(reason);
    query = mended;
  }
  return { query: withCanonicalVariables(query), repairs };
}
