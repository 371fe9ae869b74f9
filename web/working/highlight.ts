const TOKEN_PATTERNS = {
  space: /\s+/,
  prologue: /PREFIX\s+\w*:\s*<[^>]*>/,
  literal: /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|-?\d+(?:\.\d+)?/,
  variable: /\?\w+/,
  name: /<[^\s<>]+>|\w+:\w+/,
  keyword: /\w+/,
  punctuation: /./,
};

export interface Token {
  kind: keyof typeof TOKEN_PATTERNS;
  text: string;
}

export interface Line {
  depth: number;
  tokens: Token[];
}

const KINDS = Object.keys(TOKEN_PATTERNS) as Token['kind'][];
const TOKEN = new RegExp(KINDS.map((kind) => `(${TOKEN_PATTERNS[kind].source})`).join('|'), 'gu');
const STARTS_LINE = /^(\}|FILTER|OPTIONAL|BIND|VALUES|MINUS|GROUP|HAVING|ORDER)$/;
const ENDS_LINE = /^([{}.]$|PREFIX)/;

function tokenize(sparql: string): Token[] {
  return [...sparql.matchAll(TOKEN)].map(([text, ...groups]) => ({
    kind: KINDS[groups.indexOf(text)]!,
    text,
  }));
}

function breaksBefore(token: Token, line: Token[]): boolean {
  const [first, last] = [line[0]!.text, line.at(-1)!.text];
  const isTerm = token.kind === 'variable' || token.kind === 'name';
  // A triple needs no full stop to follow a filter.
  const followsFilter = isTerm && last === ')' && ['FILTER', 'BIND'].includes(first);
  return followsFilter || ENDS_LINE.test(last) || STARTS_LINE.test(token.text);
}

/** Sets a query one clause to a line, changing nothing but the space between its tokens. */
export function highlight(sparql: string): Line[] {
  const lines: Line[] = [];
  let depth = 0;
  let space: Token | undefined;
  for (const token of tokenize(sparql)) {
    if (token.kind === 'space') {
      space = token;
      continue;
    }
    if (token.text === '}') depth--;
    const line = lines.at(-1)?.tokens;
    if (!line || space?.text.includes('\n') || breaksBefore(token, line)) {
      lines.push({ depth, tokens: [token] });
    } else {
      line.push(...(space ? [space, token] : [token]));
    }
    if (token.text === '{') depth++;
    space = undefined;
  }
  return lines;
}
