/** The thesis's two ways to combine linkers (3.3.3). */
import { isContentWord, wordsOf } from '../text/words.ts';
import type { Annotation } from './annotation.ts';

export const METHODS = ['voting', 'priority'] as const;
/** Every entity, three, or as many as the template has slots for. */
export const SIZES = ['all', '3', 'slots'] as const;

export interface Ensemble {
  method: (typeof METHODS)[number];
  size: (typeof SIZES)[number];
  filterStopWords: boolean;
  /** Cuts at exactly the size, by the linker's own scores. Otherwise all that tie with the last are kept. */
  tieBreak: boolean;
}

export interface RankedEntity {
  id: string;
  /** How many linkers found it. */
  votes: number;
  /** The place of the first of them, and that linker's score. */
  priority: number;
  score: number;
  annotations: Annotation[];
}

// Beyond the function words that names are matched without.
const STOP_WORDS = new Set(
  wordsOf(
    `i my we our you your he him his she her they them those am being having doing but if because until while
     about against between through during before after above below up down out off over under again then once here
     why all any both each few more most other some such no nor not only own same so than too very can will just should now`,
  ),
);

/** Only a mention that is one stop word, so "The Who" and "US" stay. */
function isStopWord({ text }: Annotation): boolean {
  if (!/^\p{L}\p{Ll}*$/u.test(text)) return false;
  const [word = ''] = wordsOf(text);
  return !isContentWord(word) || STOP_WORDS.has(word);
}

function tally(ballots: Annotation[][]): RankedEntity[] {
  const entities = new Map<string, RankedEntity>();
  ballots.forEach((ballot, priority) => {
    for (const [id, annotations] of Map.groupBy(ballot, (annotation) => annotation.id)) {
      const score = Math.max(...annotations.map((annotation) => annotation.score));
      const entity = entities.get(id) ?? { id, votes: 0, priority, score, annotations: [] };
      entity.votes++;
      entity.annotations.push(...annotations);
      entities.set(id, entity);
    }
  });
  return [...entities.values()];
}

/** `ballots` holds each linker's annotations, the most precise linker first. */
export function combine(ballots: Annotation[][], ensemble: Ensemble, slots: number): RankedEntity[] {
  const { method, size, filterStopWords, tieBreak } = ensemble;
  const byPlace = (a: RankedEntity, b: RankedEntity): number =>
    (method === 'voting' ? b.votes - a.votes : 0) || a.priority - b.priority;
  const counted = ballots.map((ballot) => ballot.filter((each) => !(filterStopWords && isStopWord(each))));
  const ranked = tally(counted).sort((a, b) => byPlace(a, b) || b.score - a.score);
  const count = { all: Infinity, 3: 3, slots }[size];
  const last = ranked[count - 1];
  return ranked.filter((entity, at) => at < count || (!tieBreak && last && byPlace(entity, last) === 0));
}
