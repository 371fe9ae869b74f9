/** How each outside linker is asked, and how its reply is read. */
import * as z from 'zod/mini';
import { titleOfDbpedia, titleOfTagme, titleOfYago } from '../../core/linking/titles.ts';

/** An annotation as a linker gave it: with an item's id or an article's title, or neither if it linked nothing. */
export interface Finding {
  id?: string;
  title?: string;
  words: string;
  offset?: number;
  score: number;
}

export interface Client {
  label: string;
  /** Its entities are Wikipedia's, and need Wikidata's API to be mapped. */
  givesTitles: boolean;
  request(text: string, token?: string): { form: Record<string, string> } | { json: object };
  reply(text: string): z.ZodMiniType<Finding[]>;
}

const number = z.pipe(z.union([z.number(), z.string()]), z.coerce.number<string | number>());
const form = (fields: Record<string, string>) => ({ form: fields });
const itemIn = (text: string | null): string | undefined =>
  /^<?(?:https?:\/\/www\.wikidata\.org\/entity\/)?(Q[1-9]\d{0,11})>?$/.exec(text ?? '')?.[1];

const read = <Body>(schema: z.ZodMiniType<Body>, findings: (body: Body) => Finding[]) =>
  z.pipe(schema, z.transform(findings));

const Aida = z.object({
  mentions: z.optional(
    z.array(
      z.object({
        name: z.string(),
        offset: number,
        bestEntity: z.nullish(z.object({ kbIdentifier: z.string(), disambiguationScore: number })),
      }),
    ),
  ),
});

const aida: Client = {
  label: 'AIDA',
  givesTitles: true,
  request: (text) => form({ text }),
  reply: () =>
    read(Aida, ({ mentions = [] }) =>
      mentions.flatMap(({ name, offset, bestEntity: best }) =>
        best
          ? { title: titleOfYago(best.kbIdentifier), words: name, offset, score: best.disambiguationScore }
          : [],
      ),
    ),
};

const OpenTapioca = z.object({
  annotations: z.array(
    z.object({ start: number, end: number, best_qid: z.nullable(z.string()), log_likelihood: number }),
  ),
});

const opentapioca: Client = {
  label: 'OpenTapioca',
  givesTitles: false,
  request: (query) => form({ query }),
  reply: (text) =>
    read(OpenTapioca, ({ annotations }) =>
      annotations.map(({ start, end, best_qid, log_likelihood }) => ({
        id: itemIn(best_qid),
        words: text.slice(start, end),
        offset: start,
        score: log_likelihood,
      })),
    ),
};

const Tagme = z.object({
  annotations: z.array(
    z.object({ spot: z.string(), start: number, title: z.optional(z.string()), rho: number }),
  ),
});

const tagme: Client = {
  label: 'TAGME',
  givesTitles: true,
  request: (text, token) => form({ text, lang: 'en', ...(token && { 'gcube-token': token }) }),
  reply: () =>
    read(Tagme, ({ annotations }) =>
      annotations.map(({ spot, start, title = '', rho }) => ({
        title: titleOfTagme(title),
        words: spot,
        offset: start,
        score: rho,
      })),
    ),
};

const Spotlight = z.object({
  '@text': z.string(),
  Resources: z.optional(
    z.array(
      z.object({
        '@URI': z.string(),
        '@surfaceForm': z.string(),
        '@offset': number,
        '@percentageOfSecondRank': number,
      }),
    ),
  ),
});

const spotlight: Client = {
  label: 'DBpedia Spotlight',
  givesTitles: true,
  request: (text) => form({ text, confidence: '0.2', support: '20' }),
  reply: () =>
    read(Spotlight, ({ Resources = [] }) =>
      Resources.map((resource) => ({
        title: titleOfDbpedia(resource['@URI']),
        words: resource['@surfaceForm'],
        offset: resource['@offset'],
        score: -resource['@percentageOfSecondRank'],
      })),
    ),
};

const Falcon = z.object({
  entities_wikidata: z.optional(
    z.array(z.union([z.object({ URI: z.string(), 'surface form': z.string() }), z.array(z.unknown())])),
  ),
});

/** An entry is an object, or a list with the IRI first or second. There are no scores, so the order stands in. */
const falcon: Client = {
  label: 'Falcon 2.0',
  givesTitles: false,
  request: (text) => ({ json: { text } }),
  reply: (text) =>
    read(Falcon, ({ entities_wikidata = [] }) =>
      entities_wikidata.map((entry, at) => {
        const members = Object.values(entry).filter((member) => typeof member === 'string');
        const iri = members.find((member) => member.includes('/') && itemIn(member));
        const words = members.find(
          (member) => member !== iri && text.toLowerCase().includes(member.toLowerCase()),
        );
        // With no words of its own, an entity may stand for any mention that is one of its names.
        return { id: itemIn(iri ?? null), words: words || text, score: -at };
      }),
    ),
};

/** In the thesis's order of precision, then Falcon. */
export const CLIENTS = { aida, opentapioca, tagme, spotlight, falcon };
export type LinkerName = keyof typeof CLIENTS;
export const LINKER_NAMES = Object.keys(CLIENTS) as LinkerName[];
