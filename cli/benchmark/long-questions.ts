import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { encoderInput, MAX_PIECES, readQuestion, wordPieces } from '../../core/model/input.ts';
import { MAX_QUESTION_LENGTH } from '../../core/reply.ts';

export type PiecesOf = (question: string) => number[];

export async function tokenizerOf(models: string): Promise<PiecesOf> {
  const vocabulary = wordPieces(JSON.parse(await readFile(join(models, 'tokenizer.json'), 'utf8')));
  return (question) => encoderInput(readQuestion(question), vocabulary).pieces;
}

/** As many of the questions from `first` on as the models will read at once: about ten. */
export function longQuestion(questions: string[], first: number, piecesOf: PiecesOf): string {
  let text = questions[first % questions.length]!;
  for (let at = first + 1; ; at++) {
    const longer = `${text.replace(/\?$/, '')} and ${questions[at % questions.length]}`;
    if (longer.length > MAX_QUESTION_LENGTH || piecesOf(longer).length > MAX_PIECES) return text;
    text = longer;
  }
}
