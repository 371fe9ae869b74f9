import type { DumpEntity, Term } from '../../core/dump/entity.ts';
import { valuesOf, type Row } from './table.ts';

const TAKES_ARTICLE = /^(United|Kingdom) |Republic|Islands$|^(Netherlands|Philippines|Maldives|Comoros)$/;

const english = (value: string): Term => ({ language: 'en', value });

const labelOf = (name: string): string => name.replace(/ \(.+\)$/, '');

function inProse(value: string): string {
  if (TAKES_ARTICLE.test(value)) return `the ${value}`;
  return /^\d{4}(?=-)/.exec(value)?.[0] ?? labelOf(value);
}

const descriptionOf = (row: Row): string =>
  valuesOf(row, 'description')
    .join()
    .replace(/\{(.+?)\}/g, (_, column: string) => valuesOf(row, column).map(inProse).join(' and '));

export function termsOf(row: Row): Pick<DumpEntity, 'labels' | 'descriptions' | 'aliases'> {
  const aliases = valuesOf(row, 'aliases').map(english);
  return {
    labels: { en: english(labelOf(row.name)) },
    descriptions: { en: english(descriptionOf(row)) },
    aliases: aliases.length > 0 ? { en: aliases } : {},
  };
}
