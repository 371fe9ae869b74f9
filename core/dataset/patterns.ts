/** Expands question patterns into training questions. */
import { withTerms, type Pattern, type PatternBook } from './pattern-format.ts';
import type { PatternGraph } from './pattern-graph.ts';
import { createDrawer, type Filling } from './pattern-values.ts';
import { pick, seededRandom, type Random } from './random.ts';

export interface SyntheticQuestion {
  question: string;
  query: string;
  source: 'synthetic';
}

const ATTEMPTS_PER_QUESTION = 30;
/** A frame holds many wordings, so its line is picked this many times as often as another. */
const FRAME_WEIGHT = 2;
const ASIDE_SHARE = 0.05;
const NO_APOSTROPHE_SHARE = 0.15;
/** Humans, countries, US states and elements are direct instances of their class. */
const FLAT_CLASS = /\/wdt:P279\*(?= wd:(Q5|Q6256|Q35657|Q11344) )/g;

/** Settles each `(this|that|)`, innermost first. */
function chooseAlternatives(text: string, random: Random): string {
  const chosen = text.replace(/\(([^()]*)\)/g, (_, options: string) => pick(options.split('|'), random)!);
  return chosen === text ? text : chooseAlternatives(chosen, random);
}

function fillWording(wording: string, filling: Filling, random: Random): string {
  const slots = /(\b(?:a|the) )?\$([a-z])(\d?)/gi;
  const filled = chooseAlternatives(wording, random)
    .replace(/ +/g, ' ')
    .replace(slots, (_, article: string | undefined, slot: string, form: string) => {
      const { forms } = filling.get(slot)!;
      const words = chooseAlternatives(forms[Number(form || 1) - 1] ?? forms[0]!, random);
      if (!article) return words;
      const bare = words.replace(/^the /i, '');
      return (article === 'a ' && /^(?!uni|eu)[aeiou]/i.test(bare) ? 'an ' : article) + bare;
    });
  return filled
    .replace(/ (?=[?.,]$|, )/g, '')
    .replace(/\.\.$/, '.')
    .trim();
}

const QUESTION_WORD = /^(Wh[a-z]+|How|Is|Was|Are|Did|Does|Do|Can|In|On)\b/;

/** People leave out apostrophes, and chat around what they ask. */
function asTyped(sentence: string, asides: string[], random: Random): string {
  const text = random() < NO_APOSTROPHE_SHARE ? sentence.replace(/(?<=\w[^\Ws])'s\b/g, 's') : sentence;
  const aside = text.endsWith('?') && random() < ASIDE_SHARE ? pick(asides, random) : undefined;
  if (!aside) return text[0]!.toUpperCase() + text.slice(1);
  const runsOn = (opening: string) => (/[,:] %/.test(aside) ? opening.toLowerCase() : opening);
  return chooseAlternatives(aside, random).replace('%', () => text.replace(QUESTION_WORD, runsOn));
}

const weightedLines = ({ wordings }: Pattern): string[][] =>
  wordings.flatMap((line) => Array<string[]>(line.length > 1 ? FRAME_WEIGHT : 1).fill(line));

/** No question is given twice, so a pattern falls short of its count when it runs out of wordings or values. */
export function expandPatterns(book: PatternBook, graph: PatternGraph, seed: number): SyntheticQuestion[] {
  const random = seededRandom(seed);
  const draw = createDrawer(book, graph, random);
  const questions = new Map<string, SyntheticQuestion>();
  for (const pattern of book.patterns) {
    const lines = weightedLines(pattern);
    const goal = questions.size + pattern.count;
    for (let left = pattern.count * ATTEMPTS_PER_QUESTION; left > 0 && questions.size < goal; left--) {
      const filling = draw(pattern.draws);
      if (!filling) continue;
      const sentence = fillWording(pick(pick(lines, random)!, random)!, filling, random);
      if (questions.has(sentence)) continue;
      const query = withTerms(pattern.query, filling).replace(FLAT_CLASS, '');
      questions.set(sentence, {
        question: asTyped(sentence, book.asides, random),
        query,
        source: 'synthetic',
      });
    }
  }
  return [...questions.values()];
}
