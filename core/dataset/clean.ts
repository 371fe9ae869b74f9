/** The thesis's rules (4.2.1) for a question that is not worth learning from. */
import { MAX_QUESTION_LENGTH } from '../reply.ts';
import { codePointLength } from '../text/tokens.ts';
import type { RawCase } from './case.ts';

const [MIN_WORDS, MAX_WORDS] = [4, 30];
/** The thesis gives no figure. A rewording this much shorter or longer is usually an answer or a remark. */
const MAX_LENGTH_RATIO = 2.5;

const wordCount = (text: string): number => text.trim().split(/\s+/).length;
const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

export const hasText = (question: string | null): question is string =>
  question !== null && !/^\s*(n\/?a|null|none|\[\])?\s*$/i.test(question);

export function faultOf({ question, lcquad }: RawCase): string | undefined {
  if (!hasText(question)) return 'no-question';
  if (codePointLength(question) > MAX_QUESTION_LENGTH) return 'too-long';
  if (!lcquad) return undefined;
  const { generated, previous } = lcquad;
  if (/[{}]|<[^<>]+>/.test(question)) return 'brackets-left';
  if (generated && lettersOf(generated) === lettersOf(question)) return 'not-reworded';
  const words = wordCount(question);
  if (words < MIN_WORDS) return 'too-short';
  if (words > MAX_WORDS) return 'too-long';
  const ratio = hasText(previous) && wordCount(previous) >= MIN_WORDS ? words / wordCount(previous) : 1;
  return Math.max(ratio, 1 / ratio) > MAX_LENGTH_RATIO ? 'length-ratio' : undefined;
}
