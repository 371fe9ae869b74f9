/** N-Triples terms. All text from a dump passes through here, so none can end its literal or IRI. */
import { PREFIXES, type Prefix } from '../wikidata.ts';

// eslint-disable-next-line no-control-regex -- N-Triples forbids control characters in an IRI
const FORBIDDEN_IN_IRI = /[\x00-\x20\x7f<>"{}|^`\\]/g;

export const iri = (text: string): string =>
  `<${text.toWellFormed().replace(FORBIDDEN_IN_IRI, encodeURIComponent)}>`;

/** For names that the code or an id's pattern vouches for. */
export const prefixed = (prefix: Prefix, name: string): string => `<${PREFIXES[prefix]}${name}>`;

/** Every escape that JSON writes is also one in N-Triples. */
export const literal = (text: string): string => JSON.stringify(text.toWellFormed());

export const typed = (text: string, type: string): string => `${literal(text)}^^${prefixed('xsd', type)}`;

export const tagged = (text: string, language: string): string =>
  `${literal(text)}@${language.toLowerCase()}`;

export const triple = (subject: string, predicate: string, object: string): string =>
  `${subject} ${predicate} ${object} .\n`;
