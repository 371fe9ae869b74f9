const WIKIDATA = 'http://www.wikidata.org/';

export const PREFIXES = {
  wd: `${WIKIDATA}entity/`,
  wdt: `${WIKIDATA}prop/direct/`,
  wdno: `${WIKIDATA}prop/novalue/`,
  p: `${WIKIDATA}prop/`,
  ps: `${WIKIDATA}prop/statement/`,
  psv: `${WIKIDATA}prop/statement/value/`,
  psn: `${WIKIDATA}prop/statement/value-normalized/`,
  pq: `${WIKIDATA}prop/qualifier/`,
  pqv: `${WIKIDATA}prop/qualifier/value/`,
  pqn: `${WIKIDATA}prop/qualifier/value-normalized/`,
  wikibase: 'http://wikiba.se/ontology#',
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  rdfs: 'http://www.w3.org/2000/01/rdf-schema#',
  xsd: 'http://www.w3.org/2001/XMLSchema#',
  owl: 'http://www.w3.org/2002/07/owl#',
  skos: 'http://www.w3.org/2004/02/skos/core#',
  schema: 'http://schema.org/',
  geo: 'http://www.opengis.net/ont/geosparql#',
  geof: 'http://www.opengis.net/def/geosparql/function/',
  bd: 'http://www.bigdata.com/rdf#',
} as const;

export type Prefix = keyof typeof PREFIXES;

/** The query service writes "unknown value" as an IRI under this one. */
export const UNKNOWN_VALUE_PREFIX = `${WIKIDATA}.well-known/genid/`;

/** The unit of a quantity that has none. */
export const NO_UNIT = 'Q199';

export const isEntityId = (text: string): boolean => /^[QP][1-9]\d*$/.test(text);
export const isPropertyId = (text: string): boolean => /^P[1-9]\d*$/.test(text);
