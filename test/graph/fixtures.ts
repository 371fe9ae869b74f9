import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { DataValue, DumpEntity, Snak, Statement } from '../../core/dump/entity.ts';
import { PREFIXES } from '../../core/wikidata.ts';

export const QUICK = { seed: 1, numRuns: 200 };

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'quiddity-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const link = (id: string): DataValue => ({ type: 'wikibase-entityid', value: { id } });

export const amount = (amount: string, unit?: string): DataValue => ({
  type: 'quantity',
  value: { amount, unit: unit ? PREFIXES.wd + unit : '1' },
});

export const date = (day: string, precision: number): DataValue => ({
  type: 'time',
  value: { time: `${day}T00:00:00Z`, precision },
});

export const snak = (
  property: string,
  value: DataValue | 'somevalue' | 'novalue',
  datatype?: string,
): Snak =>
  typeof value === 'string'
    ? { snaktype: value, property }
    : { snaktype: 'value', property, datatype, datavalue: value };

export const statement = (
  mainsnak: Snak,
  rank: Statement['rank'] = 'normal',
  ...qualifiers: Snak[]
): Statement => ({
  rank,
  mainsnak,
  qualifiers: Object.groupBy(qualifiers, ({ property }) => property) as Record<string, Snak[]>,
});

export const entity = (id: string, label: string, ...statements: Statement[]): DumpEntity => ({
  id,
  labels: { en: { value: label } },
  claims: Object.groupBy(statements, ({ mainsnak }) => mainsnak.property) as Record<string, Statement[]>,
});

export const dumpOf = (...entities: object[]): string =>
  `[\n${entities.map((each) => JSON.stringify(each)).join(',\n')}\n]\n`;
