/** The parts of Wikidata's JSON entity format that the importer reads. */

export interface Quantity {
  /** A signed decimal, such as "+1.70". */
  amount: string;
  /** An entity's IRI, or "1" for no unit. */
  unit: string;
}

export interface Time {
  /** Such as "+1889-04-07T00:00:00Z". Month and day may be 00, and "-0044" is 44 BCE. */
  time: string;
  /** 11 is a day, 10 a month, 9 a year, and so on down to 0, a billion years. */
  precision: number;
  /** An entity's IRI. Gregorian when absent. */
  calendarmodel?: string;
}

export interface Coordinate {
  latitude: number;
  longitude: number;
  /** An entity's IRI. Earth when absent. */
  globe?: string | null;
}

/** Old dumps give only the type and the number. */
export interface EntityReference {
  id?: string;
  'entity-type'?: string;
  'numeric-id'?: number;
}

export type DataValue =
  | { type: 'wikibase-entityid'; value: EntityReference }
  | { type: 'string'; value: string }
  | { type: 'monolingualtext'; value: { text: string; language: string } }
  | { type: 'quantity'; value: Quantity }
  | { type: 'time'; value: Time }
  | { type: 'globecoordinate'; value: Coordinate };

export interface Snak {
  snaktype: 'value' | 'somevalue' | 'novalue';
  property: string;
  datatype?: string;
  datavalue?: DataValue;
}

export interface Statement {
  id?: string;
  rank: 'preferred' | 'normal' | 'deprecated';
  mainsnak: Snak;
  qualifiers?: Record<string, Snak[]>;
}

export interface Term {
  language?: string;
  value: string;
}

export interface DumpEntity {
  id: string;
  type?: string;
  /** For a property. */
  datatype?: string;
  labels?: Record<string, Term>;
  descriptions?: Record<string, Term>;
  aliases?: Record<string, Term[]>;
  claims?: Record<string, Statement[]>;
  sitelinks?: Record<string, unknown>;
}
