/** The variables of live Wikidata. Only `quiddity serve` names another kind of graph, so a deployment is live. */
import type { GraphKind } from '../../core/reply.ts';

/** The QLever successor first, since the Blazegraph service is closing. */
const ENDPOINTS = ['https://query-next.wikidata.org/sparql', 'https://query.wikidata.org/sparql'];
const API = 'https://www.wikidata.org/w/api.php';
const DEADLINE_SECONDS = 20;
const MAX_CONTACT_LENGTH = 200;

export const CONTACT_ADVICE =
  'Wikimedia asks for an email address or a web page at which the operator can be reached.';

/** wrangler.toml can give a variable any type. */
export interface WikidataVariables {
  GRAPH_KIND?: GraphKind;
  /** One or more, separated by spaces, in the order to try them. */
  SPARQL_URL?: string;
  CONTACT?: unknown;
  WIKIDATA_API?: string;
  WIKIDATA_DEADLINE_SECONDS?: unknown;
  WIKIDATA_REQUESTS_PER_MINUTE?: unknown;
}

const positive = (value: unknown): number | undefined => (Number(value) > 0 ? Number(value) : undefined);

export const graphKind = (env: WikidataVariables): GraphKind => env.GRAPH_KIND ?? 'wikidata';
export const isLive = (env: WikidataVariables): boolean => graphKind(env) === 'wikidata';

export const endpointsOf = (env: WikidataVariables): string[] =>
  `${env.SPARQL_URL ?? ''}`.match(/\S+/g) ?? ENDPOINTS;

export const apiOf = (env: WikidataVariables): string => env.WIKIDATA_API || API;

export const deadlineOf = (env: WikidataVariables): number =>
  1000 * (positive(env.WIKIDATA_DEADLINE_SECONDS) ?? DEADLINE_SECONDS);

export const requestsPerMinute = (env: WikidataVariables): number | undefined =>
  positive(env.WIKIDATA_REQUESTS_PER_MINUTE);

/** It goes between the brackets of a header, so it is printable ASCII with no bracket of its own. */
export const isContact = (text: string): boolean =>
  text.length <= MAX_CONTACT_LENGTH && /^[ -'*-~]+$/.test(text) && /\S@\S+\.\w|https?:\/\/\S+\.\w/.test(text);

/** There is no default: servers that shared a contact would share one budget, and one ban. */
export function userAgentOf({ CONTACT }: WikidataVariables): string | undefined {
  const contact = typeof CONTACT === 'string' ? CONTACT.trim() : '';
  return isContact(contact) ? `Quiddity/1.0 (${contact})` : undefined;
}

/** As in wrangler.toml. It is frequent so that a failed fetch is soon made good; most runs fetch nothing. */
export const UPKEEP_CRON = '*/10 * * * *';
