import type { DataValue, Quantity, Time } from '../../core/dump/entity.ts';
import { PREFIXES } from '../../core/wikidata.ts';
import type { Names } from './names.ts';

const GREGORIAN = `${PREFIXES.wd}Q1985727`;

function parseTime(text: string): Time {
  const [, year, month, day, bce] = /^(\d{1,4})(?:-(\d\d)(?:-(\d\d))?)?( BCE)?$/.exec(text) ?? [];
  if (!year) throw new Error(`"${text}" is not a date`);
  return {
    time: `${bce ? '-' : '+'}${year.padStart(4, '0')}-${month ?? '00'}-${day ?? '00'}T00:00:00Z`,
    precision: day ? 11 : month ? 10 : 9,
    calendarmodel: GREGORIAN,
  };
}

function parseQuantity(text: string, names: Names): Quantity {
  const [, sign, digits, unit] = /^(-?)(\d+(?:\.\d+)?)(?: (.+))?$/.exec(text) ?? [];
  if (!digits) throw new Error(`"${text}" is not a quantity`);
  return { amount: `${sign || '+'}${digits}`, unit: unit ? PREFIXES.wd + names.item(unit) : '1' };
}

export function parseValue(text: string, datatype: string, names: Names): DataValue {
  switch (datatype) {
    case 'wikibase-item': {
      const id = names.item(text);
      const value = { 'entity-type': 'item', 'numeric-id': Number(id.slice(1)), id };
      return { type: 'wikibase-entityid', value };
    }
    case 'time':
      return { type: 'time', value: parseTime(text) };
    case 'quantity':
      return { type: 'quantity', value: parseQuantity(text, names) };
    case 'monolingualtext':
      return { type: 'monolingualtext', value: { text, language: 'en' } };
    case 'string':
      return { type: 'string', value: text };
    default:
      throw new Error(`The tables cannot hold "${text}", a value of type ${datatype}`);
  }
}
