/** Lets outside linkers have their say in what the built-in one made of each span. */
import { bestOf, logSumExp } from '../model/confidence.ts';
import type { Link } from '../model/fill.ts';
import type { Question } from '../model/input.ts';
import { candidatesFor } from '../model/link-features.ts';
import type { Candidate, NameMatch } from '../model/link-features.ts';
import { isNameOf } from '../model/look-alikes.ts';
import { mentionOf } from '../text/tokens.ts';
import type { Mention } from '../text/tokens.ts';
import type { Annotation } from './annotation.ts';
import { combine } from './ensemble.ts';
import type { Ensemble } from './ensemble.ts';

// With these, the ensemble's first choice always beats the ranker's, which stays as an alternative.
const ENSEMBLE_SHARE = 3 / 4;
const NEXT_CHOICE = 1 / 4;

export interface Poll {
  /** Each outside linker's annotations, in order of priority. */
  ballots: Annotation[][];
  /** Where among them the built-in linker's go. */
  builtInPlace: number;
  /** The names of the entities that they found. */
  names: NameMatch[];
  ensemble: Ensemble;
}

const touches = (a: Mention, b: Mention): boolean => a.start < b.end && b.start < a.end;

/** "Adams" gains nothing from being linked, where the tagger finds "John Quincy Adams" likelier. */
const isFragment = (link: Link, at: number, links: Link[]): boolean =>
  links.slice(0, at).some(({ first, last }) => first <= link.first && link.last <= last);

function builtInBallot(link: Link, mention: Mention): Annotation[] {
  return bestOf(link.candidates, 1)
    .filter(({ score }) => score > link.unknown)
    .map(({ id, score }) => ({ ...mention, id, score }));
}

function mixed(link: Link, choices: Candidate[]): Link {
  const total = choices.reduce((sum, _, at) => sum + NEXT_CHOICE ** at, 0);
  const rest = Math.log(1 - ENSEMBLE_SHARE);
  const candidates = new Map(link.candidates.map((each) => [each.id, { ...each, score: each.score + rest }]));
  choices.forEach((choice, at) => {
    const share = Math.log((ENSEMBLE_SHARE * NEXT_CHOICE ** at) / total);
    const score = logSumExp([share, candidates.get(choice.id)?.score ?? -Infinity]);
    candidates.set(choice.id, { ...choice, score });
  });
  return { ...link, unknown: link.unknown + rest, candidates: [...candidates.values()] };
}

/** `links` has the likeliest span first. `slots` is the number of entities that the best template takes. */
export function joinLinks(question: Question, links: Link[], poll: Poll, slots: number): Link[] {
  const spans = links
    .filter((link, at) => !isFragment(link, at, links))
    .map((link) => ({ link, mention: mentionOf(question.text, question.tokens, link) }));
  const builtIn = spans.flatMap(({ link, mention }) => builtInBallot(link, mention));
  const ranked = combine(poll.ballots.toSpliced(poll.builtInPlace, 0, builtIn), poll.ensemble, slots);
  const outside = new Set(poll.ballots.flat());

  const joined = spans.map(({ link, mention }): [Link, Link] => {
    const choices = ranked.flatMap(({ id, annotations }) => {
      const here = annotations.filter((annotation) => touches(annotation, mention));
      const names = poll.names.filter((name) => name.id === id);
      // However many linkers agree, "John Quincy Adams" is never John Adams.
      const candidate = [
        ...link.candidates.filter((each) => each.id === id),
        ...candidatesFor(mention.text, names),
      ].find((each) => isNameOf(mention.text, each));
      return candidate && here.length > 0
        ? { candidate, isOutside: here.some((each) => outside.has(each)) }
        : [];
    });
    const candidates = choices.map(({ candidate }) => candidate);
    return [link, choices.some(({ isOutside }) => isOutside) ? mixed(link, candidates) : link];
  });
  const replacements = new Map(joined);
  return links.map((link) => replacements.get(link) ?? link);
}
