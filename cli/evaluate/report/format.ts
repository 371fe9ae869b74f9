/** How figures and names are written, in the terminal and on the page alike. */
import type { Difference, Estimate } from '../../../core/metrics/bootstrap.ts';
import { formatCount } from '../../progress.ts';

const NAMED = 8;
export const NONE = '–';

/** "12 (a, b, c and 9 more)". */
export function firstFew(items: (string | number)[]): string {
  const more = items.length > NAMED ? ` and ${formatCount(items.length - NAMED)} more` : '';
  return `${formatCount(items.length)} (${items.slice(0, NAMED).join(', ')}${more})`;
}

const LABELS: Record<string, string> = {
  sureExactMatch: 'Exact match when sure',
  entitiesGivenTemplate: 'Entities, given template',
  slotsGivenBoth: 'Slots, given both',
};

/** `entityMacroF1` is "Entity macro F1". */
export const labelOf = (measure: string): string =>
  LABELS[measure] ??
  measure
    .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/bleu|qald|f1|^./g, (part) => part.toUpperCase())
    .replace(/ top5(.*)/, '$1, top 5');

export const figure = (measure: string, value?: number): string =>
  value?.toFixed(/perplexity/i.test(measure) ? 2 : 1) ?? NONE;

export const withInterval = (measure: string, estimate?: Estimate): string =>
  estimate
    ? `${figure(measure, estimate.value)} (${figure(measure, estimate.low)} to ${figure(measure, estimate.high)})`
    : NONE;

export const pValue = ({ p }: Difference): string => (p <= 0.001 ? '≤ 0.001' : p.toFixed(3));
