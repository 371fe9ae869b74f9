/** The five linkers and Wikidata's API on loopback, each with its own way of writing a reply. */
import { standIn } from '../support/faults.ts';
import { actionApi } from '../wikidata/action-api.ts';

const item = (id, title, ...names) => ({ id, title, names, description: null });

/** Wikidata's search finds none of these, so only an outside linker can. */
export const ITEMS = [
  item('Q900101', "Éloi O'Brannagh (poet)", "Éloi O'Brannagh"),
  item('Q900102', 'Salt & Vinegar C++', 'Tamsin Orlovar'),
  item('Q900103', 'John Adams', 'John Adams'),
];

const escaped = (text, marks, escape) => text.replace(marks, (mark) => escape(mark.charCodeAt(0)));
const underscored = ({ title }) => title.replaceAll(' ', '_');
const iri = ({ id }) => `http://www.wikidata.org/entity/${id}`;

/** Each takes the fields that were posted, and `[words, item]` for all that it is to find. */
const REPLIES = {
  spotlight: ({ text }, found) => ({
    '@text': text,
    ...(found.length > 0 && {
      Resources: found.map(([words, item]) => ({
        '@URI': `http://dbpedia.org/resource/${underscored(item)}`,
        '@surfaceForm': words,
        '@offset': `${text.indexOf(words)}`,
        '@percentageOfSecondRank': '4.1E-4',
      })),
    }),
  }),
  aida: ({ text }, found) => ({
    mentions: [
      { name: text.slice(0, 3), offset: 0, length: 3 },
      ...found.map(([name, item]) => ({
        name,
        offset: text.indexOf(name),
        length: name.length,
        bestEntity: {
          kbIdentifier: `YAGO:${escaped(underscored(item), /[^\w]/g, (code) => `\\u${code.toString(16).padStart(4, '0')}`)}`,
          disambiguationScore: '1',
        },
      })),
    ],
  }),
  tagme: ({ text }, found) => ({
    annotations: [
      { spot: text.slice(0, 3), start: 0, end: 3, rho: '0.01' },
      ...found.map(([spot, { title }]) => ({
        spot,
        start: text.indexOf(spot),
        title: escaped(title, /[&']/g, (code) => `&#${code};`),
        rho: 0.6,
      })),
    ],
  }),
  opentapioca: ({ query }, found) => ({
    annotations: [
      { start: 0, end: 3, best_qid: null, log_likelihood: 3 },
      ...found.map(([words, { id }]) => ({
        start: query.indexOf(words),
        end: query.indexOf(words) + words.length,
        best_qid: id,
        log_likelihood: 21.4,
      })),
    ],
  }),
  falcon: (_, found, form) => ({
    entities_wikidata: found.map(
      ([words, item]) =>
        [
          { URI: iri(item), 'surface form': words.toLowerCase() },
          [`<${iri(item)}>`, 12.5],
          [words, `<${iri(item)}>`],
        ][form],
    ),
    relations_wikidata: [['<http://www.wikidata.org/entity/P19>', 1]],
  }),
};

function byTitles(titles) {
  const entries = titles.split('|').map((title, at) => {
    const found = ITEMS.find((each) => each.title === title);
    return found
      ? [found.id, { id: found.id, sitelinks: { enwiki: { site: 'enwiki', title } } }]
      : [-1 - at, { site: 'enwiki', title, missing: '' }];
  });
  return { entities: Object.fromEntries(entries) };
}

/** `script` has what each linker finds and how each service fails, by name. */
export async function startServices(searchable = []) {
  const [search, describe] = [
    actionApi(searchable, {}),
    actionApi([...ITEMS, ...searchable], { redirects: { Q900100: 'Q900102' } }),
  ];
  const services = await standIn(({ url, headers, body }, response) => {
    const { pathname, searchParams } = new URL(url, services.url);
    const parameters = Object.fromEntries(searchParams);
    const name = parameters.titles ? 'titles' : pathname.slice(1);
    const { finds = {}, faults = {}, falconForm = 0 } = services.script;
    if (faults[name]) return void faults[name](response);
    if (name === 'titles') return byTitles(parameters.titles);
    if (name === 'api') return (parameters.ids ? describe : search)(parameters);
    if (name === 'sparql') return { results: { bindings: [] } };
    if (name === 'falcon' && headers['content-type'] !== 'application/json')
      return void response.writeHead(415).end();
    const fields = name === 'falcon' ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    if (name === 'tagme' && fields['gcube-token'] !== 'secret') return void response.writeHead(401).end();
    return REPLIES[name](fields, finds[name] ?? [], falconForm);
  });
  return Object.assign(services, {
    script: {},
    live: {
      live: true,
      contact: 'operator@example.org',
      wikidataApi: `${services.url}/api`,
      sparql: [`${services.url}/sparql`],
    },
    variables: {
      ...Object.fromEntries(
        Object.keys(REPLIES).map((name) => [`${name.toUpperCase()}_URL`, `${services.url}/${name}`]),
      ),
      TAGME_TOKEN: 'secret',
    },
  });
}
