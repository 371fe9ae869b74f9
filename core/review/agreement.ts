/** How far reviewers agree, layer by layer. */
import { printTerm } from '../query/print.ts';
import { bioRow } from './annotation.ts';
import type { Annotation } from './annotation.ts';
import type { Progress } from './api.ts';

export interface Coding {
  annotation: Annotation;
  /** The query's template key. */
  template: string;
}

/** Ordered pairs of unlike values. */
function unlikePairs(values: string[]): number {
  const sizes = [...Map.groupBy(values, (value) => value).values()].map(({ length }) => length);
  return sizes.reduce((pairs, size) => pairs - size ** 2, values.length ** 2);
}

/** Krippendorff's alpha for nominal data. A unit lists the values that its coders gave. Null if none vary. */
export function nominalAlpha(units: string[][]): number | null {
  const pairable = units.filter((values) => values.length > 1);
  const all = pairable.flat();
  const observed = pairable.reduce((sum, values) => sum + unlikePairs(values) / (values.length - 1), 0);
  const expected = unlikePairs(all);
  return expected === 0 ? null : 1 - ((all.length - 1) * observed) / expected;
}

/** A slot's number only tells the order of the triples. */
const unnumbered = (name: string): string => name.replace(/_\d+/, '');

/** Exact spans with their kind of slot, summed over every pair of annotations of one text. */
export function spanF1(texts: Annotation[][]): number | null {
  let [shared, total] = [0, 0];
  for (const annotations of texts) {
    const sets = annotations.map(
      ({ slots }) =>
        new Set(
          slots.flatMap(({ slot, start, end }) =>
            start === null ? [] : `${unnumbered(slot)} ${start} ${end}`,
          ),
        ),
    );
    for (const [at, first] of sets.entries()) {
      for (const second of sets.slice(at + 1)) {
        shared += first.intersection(second).size;
        total += first.size + second.size;
      }
    }
  }
  return total === 0 ? null : (2 * shared) / total;
}

const valuesOf = ({ slots }: Annotation): string =>
  slots
    .flatMap(({ value }) => (value ? printTerm(value) : []))
    .sort()
    .join(' ');

/** Templates and entities are compared by case, and slots by token among reviews of the same wording. */
export function agreementOf(all: Coding[][]): Progress['agreement'] {
  const cases = all.filter((codings) => codings.length > 1);
  const annotations = cases.map((codings) => codings.map(({ annotation }) => annotation));
  const texts = annotations.flatMap((each) => [...Map.groupBy(each, ({ question }) => question).values()]);
  const tokens = texts.flatMap((each) => {
    const rows = each.map(bioRow);
    return rows[0]!.map((_, at) => rows.map((row) => unnumbered(row[at]!)));
  });
  return {
    cases: cases.length,
    alpha: {
      template: nominalAlpha(cases.map((codings) => codings.map(({ template }) => template))),
      entities: nominalAlpha(annotations.map((each) => each.map(valuesOf))),
      slots: nominalAlpha(tokens),
    },
    spanF1: spanF1(texts),
  };
}
