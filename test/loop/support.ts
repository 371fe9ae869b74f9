import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { rowsOf, caseOf } from '../../cli/train/data.ts';
import { namesForCases } from '../../cli/dataset/files.ts';
import { openLexicon } from '../../cli/lexicon.ts';
import { textKey } from '../../core/dataset/normalize.ts';
import { quiddity } from '../support/product.ts';

export const manifestOf = (bundle) => JSON.parse(readFileSync(join(bundle, 'manifest.json'), 'utf8'));

/** The patterns' questions on the starter graph, each text once. */
export async function syntheticCases(state) {
  const file = join(state, 'synthetic.jsonl');
  await quiddity('dataset', 'synthesize', '--out', file, '--state', state);
  const all = rowsOf(readFileSync(file, 'utf8'), 'synthetic');
  const rows = [...new Map(all.map((row) => [textKey(row.question), row])).values()];
  const namesOf = await namesForCases(rows, await openLexicon(state));
  return rows.map((row) => caseOf(row, namesOf));
}
