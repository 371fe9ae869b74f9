/** The thesis's normalization, which every question passes on its way to one of its models. */

/** Lower-case ASCII words without accents. Signs, marks and other scripts are lost. */
const normalizedWords = (text: string): string[] =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{Mn}/gu, '')
    .match(/[a-z\d]+/g) ?? [];

export const normalizedLine = (text: string): string => normalizedWords(text).join(' ');

/** A CoNLL token may become several words or none, so a span begins at the first word that is left of it. */
export function normalizedSentence(conll: string): string {
  const lines: string[] = [];
  let isBegun = false;
  for (const line of conll.split('\n')) {
    const [token = '', tag = 'O'] = line.split('\t');
    isBegun &&= tag.startsWith('I-');
    for (const word of normalizedWords(token)) {
      lines.push(`${word}\t${tag.replace(/^[BI]-/, isBegun ? 'I-' : 'B-')}\n`);
      isBegun = true;
    }
  }
  return lines.join('');
}
