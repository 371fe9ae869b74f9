import { InputError } from '../errors.ts';
import { strictKey } from '../query/key.ts';
import { parseQuery } from '../query/parse.ts';
import { tokenize } from '../text/tokens.ts';
import { fold } from '../text/words.ts';
import type { Case, Finding, NamesOf, RawCase } from './case.ts';
import { faultOf, hasText } from './clean.ts';
import { findMentions } from './mentions.ts';
import { repairQuery } from './repair.ts';
import { withSplits } from './splits.ts';
import type { Unplaced } from './splits.ts';

/** Equal for texts that differ only in case, accents, spacing or the closing mark. */
export const textKey = (question: string): string =>
  tokenize(fold(question).replace(/[\s?.!]+$/, ''))
    .map((token) => token.text)
    .join(' ');

/** A question that is written or generated afresh can still turn out to be a test question. */
export function withoutTexts(raws: RawCase[], others: RawCase[]): { kept: RawCase[]; excluded: Finding[] } {
  const texts = new Set(others.flatMap(({ question }) => (hasText(question) ? textKey(question) : [])));
  const { kept = [], excluded = [] } = Object.groupBy(raws, ({ question }) =>
    question && texts.has(textKey(question)) ? 'excluded' : 'kept',
  );
  return {
    kept,
    excluded: excluded.map(({ source, position }) => ({
      source,
      position,
      action: 'dropped',
      reason: 'excluded',
    })),
  };
}

/** The entities whose names `findMentions` will ask for. */
export const idsInCases = (raws: RawCase[]): string[] => [
  ...new Set(raws.flatMap(({ sparql }) => sparql?.match(/(?<=wd:|entity\/)[QP]\d+/g) ?? [])),
];

function readQuery({ sparql, lcquad, isExported }: RawCase): ReturnType<typeof repairQuery> {
  const read = repairQuery(sparql!, lcquad !== undefined);
  return isExported && read.repairs.length > 0 ? { query: parseQuery(sparql!), repairs: [] } : read;
}

interface Normalized {
  cases: Case[];
  findings: Finding[];
}

/** Takes cases one by one, for a caller that pauses between them. */
export function normalizer(namesOf: NamesOf): { add(raw: RawCase): void; result(): Normalized } {
  const byText = new Map<string, Unplaced>();
  const lcquadRows = new Map<string, string>();
  const findings: Finding[] = [];

  function clean(
    raw: RawCase,
    note: (action: Finding['action'], reason: string, detail?: string) => void,
  ): void {
    const fault = faultOf(raw) ?? (raw.sparql?.trim() ? undefined : 'no-query');
    if (fault) return note('dropped', fault);
    const question = raw.question!.trim();
    const { query, repairs } = readQuery(raw);
    const others = (raw.otherQueries ?? []).map((sparql) => repairQuery(sparql).query);
    const key = strictKey(query);

    if (raw.lcquad) {
      const row = `${raw.source} ${raw.position}`;
      const firstRow = lcquadRows.get(key) ?? row;
      if (firstRow !== row) return note('dropped', 'repeated-query', `as in ${firstRow}`);
      lcquadRows.set(key, row);
    }

    const twin = byText.get(textKey(question));
    if (twin) {
      // A test question must not be learned from under another row's name.
      if (raw.split === 'test') twin.split = 'test';
      const detail = `as in ${twin.source} ${twin.id}`;
      if (twin.queries.some((each) => strictKey(each) === key)) return note('dropped', 'duplicate', detail);
      twin.queries.push(query);
      return note('merged', 'same-question', detail);
    }

    for (const reason of repairs) note('repaired', reason);
    byText.set(textKey(question), {
      source: raw.source,
      id: raw.lcquad?.wording === 'paraphrase' ? `${raw.id}:paraphrase` : raw.id,
      question,
      split: raw.split,
      ...(raw.licence && { licence: raw.licence }),
      queries: [query, ...others],
      mentions: findMentions(question, query, namesOf, raw).map(({ slot, label, start, end }) => ({
        slot,
        label,
        start,
        end,
      })),
    });
  }

  function add(raw: RawCase): void {
    const { source, position, question } = raw;
    const note = (action: Finding['action'], reason: string, detail?: string): void => {
      findings.push({ source, position, ...(question && { question }), action, reason, detail });
    };
    try {
      clean(raw, note);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      note('dropped', 'invalid-query', error.message);
    }
  }

  return { add, result: () => ({ cases: withSplits([...byText.values()]), findings }) };
}

export function normalizeCases(raws: Iterable<RawCase>, namesOf: NamesOf): Normalized {
  const { add, result } = normalizer(namesOf);
  for (const raw of raws) add(raw);
  return result();
}
