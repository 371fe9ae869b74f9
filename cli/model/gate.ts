/** Puts the same questions to a candidate and to the installed model, as they are served. */
import { join } from 'node:path';
import type { Case, RawCase } from '../../core/dataset/case.ts';
import { InputError } from '../../core/errors.ts';
import { judge, MIN_VALIDATION_CASES } from '../../core/metrics/gate.ts';
import type { Outcome, Verdict } from '../../core/metrics/gate.ts';
import { entitiesOf } from '../../core/query/template.ts';
import { namesForCases, readQuestionFiles } from '../dataset/files.ts';
import { openLexicon } from '../lexicon.ts';
import { ROOT } from '../paths.ts';
import { withProgress } from '../progress.ts';
import { caseOf, rowsOf } from '../train/data.ts';
import { rightAnswers } from '../train/release.ts';
import { openSource } from '../train/source.ts';
import { checkedVersion, installedBundle, recordVerdict } from './installed.ts';

export const REGRESSION_QUESTIONS = join(ROOT, 'data/regression-questions.jsonl');

/** Only the queries are compared, so the mentions need no names. */
const casesOf = (rows: RawCase[]): Case[] =>
  Array.from(withProgress('Reading', rows), (row) => caseOf(row, () => []));

/** Both models fail a question whose entity the lexicon lacks, so it tells nothing about them. */
async function refuseTooFew(rows: RawCase[], cases: Case[], state: string): Promise<void> {
  const namesOf = await namesForCases(rows, await openLexicon(state));
  const usable = cases.filter(({ queries }) => entitiesOf(queries[0]).every((id) => namesOf(id).length > 0));
  if (usable.length >= MIN_VALIDATION_CASES) return;
  throw new InputError(
    `Too few cases to judge: the gate needs ${MIN_VALIDATION_CASES} validation cases whose entities the lexicon knows, ` +
      `and has ${usable.length} of ${cases.length}.`,
  );
}

export async function gate(state: string, bundle: string, from: string): Promise<Verdict> {
  const installed = await installedBundle(state);
  const versions = [await checkedVersion(bundle), await checkedVersion(installed)] as const;
  const rows = rowsOf(await (await openSource(from))('valid'), 'valid');
  const validation = casesOf(rows);
  await refuseTooFew(rows, validation, state);

  async function outcomesOf(cases: Case[], graphState: string): Promise<Outcome[]> {
    const before = await rightAnswers(
      { state: graphState, models: installed },
      cases,
      'Asking the installed model',
    );
    const after = await rightAnswers({ state: graphState, models: bundle }, cases, 'Asking the candidate');
    return cases.map(({ source }, at) => ({ source, installed: before[at]!, candidate: after[at]! }));
  }
  const regression = casesOf((await readQuestionFiles([REGRESSION_QUESTIONS])).cases);
  // A state that nothing was imported into has the starter graph, whichever graph this one has.
  const verdict = judge(
    await outcomesOf(validation, state),
    await outcomesOf(regression, join(state, 'models/starter')),
  );
  await recordVerdict(state, ...versions, verdict);
  return verdict;
}
