/** A linker with no model: the longest stretches of words that are a name, each linked to its best-known bearer. */
import { exactSearch } from '../../../core/lexicon/terms.ts';
import type { Annotation } from '../../../core/linking/annotation.ts';
import type { Question } from '../../../core/model/input.ts';
import { mentionOf, overlaps } from '../../../core/text/tokens.ts';
import type { Span } from '../../../core/text/tokens.ts';
import { nameKey, wordsOf } from '../../../core/text/words.ts';
import type { Lexicon } from '../../../functions/lexicon/lexicon.ts';

const LENGTHS = [8, 7, 6, 5, 4, 3, 2, 1];

export async function linkLexically(
  lexicon: Lexicon,
  { text, tokens, words }: Question,
): Promise<Annotation[]> {
  const spans = LENGTHS.flatMap((length) => words.map((_, first) => ({ first, last: first + length - 1 })))
    .filter(({ first, last }) => words[first] && words[last])
    .map((span) => ({ ...span, name: words.slice(span.first, span.last + 1).filter(Boolean) }));
  const found = await lexicon.search(spans.map(({ name }) => exactSearch(name)));
  const taken: Span[] = [];
  return spans.flatMap((span, at) => {
    const [best] = found[at]!.filter(
      ({ id, name }) => id[0] === 'Q' && nameKey(wordsOf(name)) === nameKey(span.name),
    ).sort((a, b) => a.rank - b.rank);
    if (!best || taken.some((other) => overlaps(other, span))) return [];
    taken.push(span);
    const mention = mentionOf(text, tokens, span);
    return { ...mention, id: best.id, score: mention.text.length };
  });
}
