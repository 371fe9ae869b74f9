/** Wikidata's Action API, with its documented quirks. Errors are ordinary replies. */
import { searchesOver } from './names.ts';
import type { Named } from './names.ts';

export interface Quirks {
  /** From a merged item to its target. */
  redirects?: Record<string, string>;
  /** Items that have their names only in `mul`. */
  mulOnly?: string[];
}

const error = (code: string) => ({ error: { code, info: `The stand-in says ${code}.` } });

export function actionApi(entities: Named[], { redirects = {}, mulOnly = [] }: Quirks) {
  const byId = new Map(entities.map((entity) => [entity.id, entity]));
  const { byStart, byWords } = searchesOver(entities);

  function entityFor(asked: string, languages: string[]) {
    const id = redirects[asked] ?? asked;
    const entity = byId.get(id);
    if (!entity) return { id: asked, missing: '' };
    const language = mulOnly.includes(id) ? 'mul' : 'en';
    const [label, ...aliases] = entity.names.map((value) => ({ language, value }));
    const isShown = languages.includes(language);
    return {
      id,
      ...(id !== asked && { redirects: { from: asked, to: id } }),
      ...(entity.datatype && { datatype: entity.datatype }),
      labels: isShown ? { [language]: label } : {},
      aliases: isShown && aliases.length > 0 ? { [language]: aliases } : [],
      descriptions: entity.description ? { en: { language: 'en', value: entity.description } } : {},
    };
  }

  return (parameters: Record<string, string>) => {
    const {
      action,
      search,
      language,
      limit = '7',
      ids,
      languages = '',
      srsearch,
      srlimit = '10',
    } = parameters;
    if (action === 'wbsearchentities') {
      if (!search || !language) return error('param-missing');
      const hits = byStart(search).slice(0, Math.min(50, Number(limit)));
      return {
        search: hits.map(({ item: { id, names, description }, name }) => ({
          id,
          label: names[0],
          ...(description && { description }),
          match: { type: name === names[0] ? 'label' : 'alias', language: 'en', text: name },
        })),
        success: 1,
      };
    }
    if (action === 'query' && srsearch) {
      if (srsearch.length > 300) return error('cirrussearch-query-too-long');
      const hits = byWords(srsearch).slice(0, Number(srlimit));
      return { batchcomplete: '', query: { search: hits.map(({ id }) => ({ ns: 0, title: id })) } };
    }
    if (action !== 'wbgetentities' || !ids) return error('param-missing');
    const asked = ids.split('|');
    if (asked.length > 50) return error('toomanyvalues');
    if (!asked.every((id) => /^[QP][1-9]\d*$/.test(id))) return error('no-such-entity');
    return {
      entities: Object.fromEntries(asked.map((id) => [id, entityFor(id, languages.split('|'))])),
      success: 1,
    };
  };
}
