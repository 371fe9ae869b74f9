/** A snak's value in RDF: the simple value, and the value nodes of dates and quantities. */
import { NO_UNIT, PREFIXES } from '../wikidata.ts';
import type { Coordinate, Quantity, Snak, Time } from './entity.ts';
import { iri, literal, prefixed, tagged, typed } from './ntriples.ts';
import { referencedId } from './statements.ts';
import { xsdDateTime } from './time.ts';

const COMMONS = 'http://commons.wikimedia.org/';
const VALUE_NODES = 'http://www.wikidata.org/value/';
const EARTH = `${PREFIXES.wd}Q2`;

const percentEncoded = (character: string) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

/** PHP's rawurlencode. */
const encodeName = (name: string): string =>
  encodeURIComponent(name.toWellFormed()).replace(/[!'()*]/g, percentEncoded);

/** MediaWiki's spelling of a page title in a URL. */
const encodeTitle = (title: string): string =>
  encodeName(title.replaceAll(' ', '_')).replace(/%(3B|40|24|21|2A|28|29|2C|2F|3A)/g, decodeURIComponent);

/** A store refuses a whole file for one IRI that is not absolute. */
const link = (url: string): string => (/^[a-z][a-z\d+.-]*:/i.test(url) ? iri(url) : literal(url));

function stringValue(text: string, datatype: string | undefined): string {
  switch (datatype) {
    case 'url':
      return link(text.trim());
    case 'commonsMedia':
      return iri(`${COMMONS}wiki/Special:FilePath/${encodeName(text)}`);
    case 'geo-shape':
    case 'tabular-data':
      return iri(`${COMMONS}data/main/${encodeTitle(text)}`);
    default:
      return literal(text);
  }
}

function timeValue(time: Time): string {
  const dateTime = xsdDateTime(time);
  return dateTime ? typed(dateTime, 'dateTime') : literal(time.time);
}

/** PHP prints 14 significant digits. */
const degrees = (angle: number): number => Number(angle.toPrecision(14));

function pointValue({ longitude, latitude, globe }: Coordinate): string {
  const point = `${globe && globe !== EARTH ? `${iri(globe)} ` : ''}Point(${degrees(longitude)} ${degrees(latitude)})`;
  return `${literal(point)}^^${prefixed('geo', 'wktLiteral')}`;
}

/** Nothing for a snak with no value, an unknown one or a broken one. */
export function simpleValue({ datavalue, datatype }: Snak): string | undefined {
  switch (datavalue?.type) {
    case 'wikibase-entityid': {
      const id = referencedId(datavalue.value);
      return id && prefixed('wd', id);
    }
    case 'string':
      return stringValue(datavalue.value, datatype);
    case 'monolingualtext':
      return tagged(datavalue.value.text, datavalue.value.language);
    case 'quantity':
      return typed(datavalue.value.amount, 'decimal');
    case 'time':
      return timeValue(datavalue.value);
    case 'globecoordinate':
      return pointValue(datavalue.value);
  }
}

/** Named after what it holds, so that equal values share a node. */
export interface ValueNode {
  node: string;
  /** Objects, by the local name of their `wikibase:` predicate. */
  facts: Record<string, string>;
}

export function quantityNode(quantity: Quantity): ValueNode {
  const unit = quantity.unit === '1' ? PREFIXES.wd + NO_UNIT : quantity.unit;
  return {
    node: iri(`${VALUE_NODES}${quantity.amount};${encodeName(unit.replace(PREFIXES.wd, ''))}`),
    facts: { quantityAmount: typed(quantity.amount, 'decimal'), quantityUnit: link(unit) },
  };
}

export const timeNode = (time: Time): ValueNode => ({
  node: iri(`${VALUE_NODES}${encodeTitle(xsdDateTime(time) ?? time.time)};${time.precision}`),
  facts: { timeValue: timeValue(time), timePrecision: typed(String(time.precision), 'integer') },
});
