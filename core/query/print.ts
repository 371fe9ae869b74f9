import { PREFIXES } from '../wikidata.ts';
import { bareNumberType } from './tree.ts';
import type { Call, Expression, Literal, Path, Pattern, Query, Term } from './tree.ts';

const ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

// SPARQL 1.1 (19.2) expands \u escapes before parsing, and engines differ on whether `\\u0022` holds one.
// Writing that "u" as an escape itself reads the same either way.
const quote = (value: string): string =>
  `"${value
    .replace(/["\\\n\r\t]/g, (character) => ESCAPES[character]!)
    .replace(/(?<=\\)[uU]/g, (letter) => `\\u00${letter.charCodeAt(0).toString(16)}`)}"`;

function printLiteral({ value, datatype, language }: Literal): string {
  if (language) return `${quote(value)}@${language}`;
  if (!datatype) return quote(value);
  const bare = datatype === 'xsd:boolean' ? /^(true|false)$/.test(value) : bareNumberType(value) === datatype;
  // The parser takes the point of a bare `.5` for the end of a triple.
  return bare && !/^[-+]?\./.test(value) ? value : `${quote(value)}^^${datatype}`;
}

export function printTerm(term: Term): string {
  if (term.kind === 'literal') return printLiteral(term);
  return term.kind === 'variable' ? `?${term.name}` : term.name;
}

export function printPath(path: Path): string {
  if (path.kind !== 'path') return printTerm(path);
  const { operator } = path;
  const items = path.items.map((item) => {
    const bindsTighter = item.kind !== 'path' || ('/|'.includes(operator) && !'/|'.includes(item.operator));
    return bindsTighter ? printPath(item) : `(${printPath(item)})`;
  });
  if ('/|'.includes(operator)) return items.join(operator);
  return '^!'.includes(operator) ? `${operator}${items[0]}` : `${items[0]}${operator}`;
}

const isOperator = ({ name }: Call): boolean => /^([-+*/!=<>|&]+|IN|NOT IN)$/.test(name);

export function printExpression(node: Expression): string {
  if (node.kind === 'exists') return `${node.negated ? 'NOT ' : ''}EXISTS ${printGroup(node.patterns)}`;
  if (node.kind !== 'call') return printTerm(node);
  if (!isOperator(node)) {
    const args = node.args.map(printExpression).join(', ') || (node.name === 'COUNT' ? '*' : '');
    const separator = node.separator === undefined ? '' : `; SEPARATOR=${quote(node.separator)}`;
    return `${node.name}(${node.distinct ? 'DISTINCT ' : ''}${args}${separator})`;
  }
  const [first, ...rest] = node.args.map((arg) =>
    arg.kind === 'call' && isOperator(arg) ? `(${printExpression(arg)})` : printExpression(arg),
  );
  if (node.name.endsWith('IN')) return `${first} ${node.name} (${rest.join(', ')})`;
  return rest.length > 0 ? [first, ...rest].join(` ${node.name} `) : `${node.name}(${first})`;
}

export function printPattern(node: Pattern): string {
  switch (node.kind) {
    case 'triple':
      return `${printTerm(node.subject)} ${printPath(node.predicate)} ${printTerm(node.object)}`;
    case 'filter':
      return `FILTER(${printExpression(node.expression)})`;
    case 'bind':
      return `BIND(${printExpression(node.expression)} AS ${printTerm(node.variable)})`;
    case 'group':
      return printGroup(node.patterns);
    case 'service':
      return `SERVICE ${printTerm(node.endpoint)} ${printGroup(node.patterns)}`;
    case 'union':
      return node.branches.map(printGroup).join(' UNION ');
    case 'values': {
      const tuple = (cells: (Term | null)[]): string => {
        const printed = cells.map((cell) => (cell ? printTerm(cell) : 'UNDEF')).join(' ');
        return node.variables.length === 1 ? printed : `(${printed})`;
      };
      return `VALUES ${tuple(node.variables)} { ${node.rows.map(tuple).join(' ')} }`;
    }
    case 'subquery':
      return `{ ${printQuery(node.query)} }`;
    default:
      return `${node.kind.toUpperCase()} ${printGroup(node.patterns)}`;
  }
}

function printGroup(patterns: Pattern[]): string {
  const parts = patterns.map((node, at) =>
    node.kind === 'triple' && patterns[at - 1]?.kind === 'triple'
      ? `. ${printPattern(node)}`
      : printPattern(node),
  );
  return ['{', ...parts, '}'].join(' ');
}

/** One line, with prefixed names and no declarations. */
export function printQuery(query: Query): string {
  const bracketed = (node: Expression): string =>
    node.kind === 'variable' ? printTerm(node) : `(${printExpression(node)})`;
  const columns = query.columns.map(({ variable, expression }) =>
    expression ? `(${printExpression(expression)} AS ${printTerm(variable)})` : printTerm(variable),
  );
  const order = query.orderBy.map(
    ({ expression, descending }) => `${descending ? 'DESC' : 'ASC'}(${printExpression(expression)})`,
  );
  return [
    query.form === 'ask' ? 'ASK' : `SELECT ${query.distinct ? 'DISTINCT ' : ''}${columns.join(' ') || '*'}`,
    `WHERE ${printGroup(query.where)}`,
    query.groupBy.length > 0 && `GROUP BY ${query.groupBy.map(bracketed).join(' ')}`,
    query.having.length > 0 && `HAVING ${query.having.map((node) => `(${printExpression(node)})`).join(' ')}`,
    order.length > 0 && `ORDER BY ${order.join(' ')}`,
    query.offset !== undefined && `OFFSET ${query.offset}`,
    query.limit !== undefined && `LIMIT ${query.limit}`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The query as any SPARQL 1.1 endpoint takes it. */
export function printSparql(query: Query): string {
  const body = printQuery(query);
  const used = new Set(body.match(/\w+(?=:)/g));
  const declarations = Object.entries(PREFIXES)
    .filter(([prefix]) => used.has(prefix))
    .map(([prefix, base]) => `PREFIX ${prefix}: <${base}>`);
  return [...declarations, body].join('\n');
}
