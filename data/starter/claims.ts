import type { Snak, Statement } from '../../core/dump/entity.ts';
import type { Names } from './names.ts';
import { splitValues, type Row } from './table.ts';
import { parseValue } from './values.ts';

const TERM_COLUMNS = new Set(['description', 'aliases', 'datatype']);

function parseSnak(propertyName: string, text: string, names: Names): Snak {
  const { id, datatype } = names.property(propertyName);
  return { snaktype: 'value', property: id, datatype, datavalue: parseValue(text, datatype, names) };
}

function parseQualifiers(texts: string[], names: Names): Record<string, Snak[]> {
  const qualifiers: Record<string, Snak[]> = {};
  for (const text of texts) {
    const [, propertyName, value] = /^(.+?): (.+)\]$/.exec(text) ?? [];
    if (!propertyName || !value) throw new Error(`Expected "[property: value]" in "[${text}"`);
    const snak = parseSnak(propertyName, value, names);
    (qualifiers[snak.property] ??= []).push(snak);
  }
  return qualifiers;
}

function parseStatement(column: string, text: string, names: Names): Statement {
  const [propertyName = '', unit] = column.split(' (');
  const preferred = text.startsWith('*');
  const [value = '', ...qualifiers] = text.slice(preferred ? 1 : 0).split(' [');
  const statement: Statement = {
    rank: preferred ? 'preferred' : 'normal',
    mainsnak: parseSnak(propertyName, unit ? `${value} ${unit.slice(0, -1)}` : value, names),
  };
  if (qualifiers.length > 0) statement.qualifiers = parseQualifiers(qualifiers, names);
  return statement;
}

export function claimsOf(row: Row, names: Names): Record<string, Statement[]> {
  const claims: Record<string, Statement[]> = {};
  let count = 0;
  for (const { column, text } of row.cells) {
    if (TERM_COLUMNS.has(column)) continue;
    for (const value of splitValues(text)) {
      const statement = parseStatement(column, value, names);
      statement.id = `${row.id}$starter-${++count}`;
      (claims[statement.mainsnak.property] ??= []).push(statement);
    }
  }
  return claims;
}
