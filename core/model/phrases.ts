/** Each fragment costs a step of the decoder, so a triple or a comparison that is common becomes one fragment. */

const PHRASE = /^(?:(?:\. |FILTER\()?[?<w]\S* (?:[a-z]+:\S+|[=<>]) \S+|FILTER\(YEAR\S+ [=<>] \S+)$/;
const PHRASE_LENGTH = 3;

/** Joins the runs of fragments that `isWanted` accepts. */
export function withPhrases(fragments: string[], isWanted: (phrase: string) => boolean): string[] {
  const joined: string[] = [];
  for (let at = 0; at < fragments.length; at++) {
    const phrase = fragments.slice(at, at + PHRASE_LENGTH).join(' ');
    const isJoined = at + PHRASE_LENGTH <= fragments.length && PHRASE.test(phrase) && isWanted(phrase);
    joined.push(isJoined ? phrase : fragments[at]!);
    if (isJoined) at += PHRASE_LENGTH - 1;
  }
  return joined;
}
