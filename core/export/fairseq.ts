/** The thesis's encoding of a query as words, extended so that it loses nothing. docs/exports.md has the table. */
import { parseQuery } from '../query/parse.ts';
import type { Query } from '../query/tree.ts';
import { PREFIXES } from '../wikidata.ts';

const MARKS = new Map([
  ['ORDER BY ASC', '_oba_'],
  ['ORDER BY DESC', '_obd_'],
  ['GROUP BY', '_grb_'],
  ['{', 'brack_open'],
  ['}', 'brack_close'],
  ['(', 'attr_open'],
  [')', 'attr_close'],
  ['.', 'sep_dot'],
  [',', 'sep_comma'],
  [';', ';'],
  ['>', 'math_gt'],
  ['<', 'math_lt'],
  ['=', 'math_eq'],
]);
const MARK_OF = new Map([...MARKS].map(([mark, word]) => [word, mark]));

/** All but spaces and the operators of paths and arithmetic, which stay as they are. */
const PIECE = new RegExp(
  [
    String.raw`"(?:[^"\\]|\\[^])*"`,
    String.raw`@[\w-]+`,
    String.raw`<[^<> ]*>`,
    String.raw`(?<=[ (])\?[^ (),;]+`,
    String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?`,
    String.raw`ORDER BY (?:ASC|DESC)|GROUP BY`,
    String.raw`[\w:]+|[{}().,;<>=]`,
  ].join('|'),
  'g',
);
const PLACEHOLDER = /^<(sbj|obj|num|date|str_value)(_\d+)?>$/;

const codeOf = (character: string): string => `_x${character.codePointAt(0)!.toString(16)}_`;

const escaped = (text: string): string =>
  text.replace(/_(?=dot|sp|x)|[^\p{L}\p{N}_-]/gu, (character) =>
    character === '.' ? '_dot_' : character === ' ' ? '_sp_' : codeOf(character),
  );

const unescaped = (word: string): string =>
  word.replace(/_(dot|sp|x(?:10|[\da-f])?[\da-f]{1,4})_/g, (_, code: string) =>
    code === 'dot' ? '.' : code === 'sp' ? ' ' : String.fromCodePoint(parseInt(code.slice(1), 16)),
  );

/** Ids are lowered, so a name that would pass for a lowered id has its letter escaped. */
const encodeLocalName = (name: string): string =>
  /^[QP]\d+$/.test(name) ? name.toLowerCase() : escaped(name).replace(/^[qp](?=\d+$)/, codeOf);

function encodePiece(piece: string): string {
  const mark = MARKS.get(piece);
  if (mark) return ` ${mark} `;
  if (piece[0] === '"') return `apstrph_${escaped(piece.slice(1, -1))}_apstrph `;
  if (piece[0] === '@') return piece;
  if (piece[0] === '?') return `var_${escaped(piece.slice(1))}`;
  if (piece[0] === '<')
    return `${PLACEHOLDER.test(piece) ? 'placeholder' : 'iri'}_${escaped(piece.slice(1, -1))}`;
  if (/^[\d.]/.test(piece)) return piece.replace('.', '_dot_');
  const [prefix, name] = piece.split(':');
  return name === undefined ? piece.toLowerCase() : `${prefix}_${encodeLocalName(name)}`;
}

/** Takes what `printQuery` gives. */
export const encodeQuery = (printed: string): string =>
  printed.replace(PIECE, encodePiece).replace(/ +/g, ' ').trim();

function decodeWord(word: string): string {
  const [, stem = '', rest = ''] = /^([a-z]+)_(.*)$/.exec(word) ?? [];
  if (stem === 'apstrph') return `"${unescaped(rest.replace(/_apstrph$/, ''))}"`;
  if (stem === 'var') return `?${unescaped(rest)}`;
  if (stem === 'placeholder' || stem === 'iri') return `<${unescaped(rest)}>`;
  if (Object.hasOwn(PREFIXES, stem))
    return `${stem}:${/^[qp]\d+$/.test(rest) ? rest.toUpperCase() : unescaped(rest)}`;
  return MARK_OF.get(word) ?? unescaped(word);
}

/** Throws an InputError if the words are not a query or a template. */
export const decodeQuery = (line: string): Query =>
  parseQuery(
    line
      .replace(/(?<=math_[gl]t|!)\s+math_eq/g, '=')
      .replace(/[^\s/|^!*+?=]+/g, decodeWord)
      .trim(),
  );
