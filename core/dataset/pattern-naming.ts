/** Names an item the way someone asking about it would. */
import { valuesOf, type PatternGraph } from './pattern-graph.ts';
import { pick, type Random } from './random.ts';

const ALIAS_SHARE = 0.3;
const SURNAME_SHARE = 0.25;
const HUMAN = 'Q5';
const RIVER = 'Q4022';

const TAKES_ARTICLE = [
  /^(United (States|Kingdom|Nations|Arab)|(Netherlands|Philippines|Bahamas|Maldives|Gambia|USA?|UK|UAE|USSR|EU|UN|Moon|Sun|Alps|Andes|Himalayas|Sahara|BBC|euro)$)/,
  /\b(Republic|Union|Empire|Ocean|Sea|River|Islands|Mountains|Desert|Tower|Bridge|Museum|Party|Prize|Award|Medal|League|Organi[sz]ation|Association|Institute|Academy|Council|Commonwealth|Company|War|Revolution|Cup|Olympics|dollar|franc|peso|rupee)( (of|for|in) .+)?$/,
  /^(University|Kingdom|Battle|Siege|Order|Gulf|Bank|Church|Statue|Treaty|State|President|Prime Minister) of /,
];

function mentionOf(graph: PatternGraph, id: string, name: string): string {
  const classes = valuesOf(graph, id, 'P31');
  if (classes.includes(HUMAN) || /^the /i.test(name)) return name;
  return classes.includes(RIVER) || TAKES_ARTICLE.some((rule) => rule.test(name)) ? `the ${name}` : name;
}

const surnameOf = (graph: PatternGraph, id: string, label: string): string | undefined =>
  valuesOf(graph, id, 'P31').includes(HUMAN) ? /^\p{Lu}\S+ (\p{Lu}\p{Ll}{3,})$/u.exec(label)?.[1] : undefined;

/** Most aliases are codes, nicknames or foreign names. People type the label's initials or some of its words. */
function isShortFor(label: string, alias: string): boolean {
  if (/^[A-Z]{2,}$/.test(alias) && label.replace(/[^A-Z]/g, '') === alias) return true;
  if (label.startsWith('The ') && !alias.startsWith('The ')) return false;
  const words = label.split(' ');
  return /^\p{Lu}.{3}/u.test(alias) && alias.split(' ').every((word) => words.includes(word));
}

export function createNamer(graph: PatternGraph, random: Random): (id: string) => string {
  // A short name is fair only for the best-known item that bears it.
  const bearers = new Map<string, string>();
  for (const [id, names] of graph.names) {
    for (const name of [...names, surnameOf(graph, id, names[0]!)]) {
      if (name && !bearers.has(name)) bearers.set(name, id);
    }
  }
  return (id) => {
    const [label = id, ...aliases] = graph.names.get(id) ?? [];
    const isOwn = (name: string | undefined): name is string =>
      name !== undefined && bearers.get(name) === id;
    const surname = surnameOf(graph, id, label);
    if (isOwn(surname) && random() < SURNAME_SHARE) return surname;
    const alias =
      random() < ALIAS_SHARE
        ? pick(
            aliases.filter((name) => isOwn(name) && isShortFor(label, name)),
            random,
          )
        : undefined;
    return mentionOf(graph, id, alias ?? label);
  };
}
