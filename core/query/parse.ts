import { Parser } from '@traqula/parser-sparql-1-1';
import type * as Syntax from '@traqula/rules-sparql-1-1';
import { InputError } from '../errors.ts';
import { PREFIXES } from '../wikidata.ts';
import { printQuery } from './print.ts';
import { variablesOf } from './rewrite.ts';
import { call, filter, iri, text, triple, variable } from './tree.ts';
import type { Expression, Path, Pattern, Query, Term } from './tree.ts';

export const MAX_QUERY_LENGTH = 20_000;
export const MAX_QUERY_DEPTH = 40;

const PLACEHOLDER = /^((sbj|obj)_\d+|(num|str_value|date)(_\d+)?)$/;
const OPERATOR_NAMES: Record<string, string> = { notin: 'NOT IN', uminus: '-', uplus: '+' };

/** A bracket, or a stretch in which brackets do not count: a text, an IRI, a comment or an escape. */
const BRACKET_OR_QUOTED =
  /"""(?:[^\\]|\\.)*?"""|'''(?:[^\\]|\\.)*?'''|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|<[^<>"{}\s]*>|#.+|\\.|[[\]{}()]/g;

const tooDeep = (): InputError => new InputError(`the query nests deeper than ${MAX_QUERY_DEPTH} levels`);

let parser: Parser | undefined;

export function shortenIri(whole: string): string {
  for (const [prefix, base] of Object.entries(PREFIXES)) {
    const local = whole.slice(base.length);
    if (whole.startsWith(base) && /^\w+$/.test(local)) return `${prefix}:${local}`;
  }
  return `<${whole}>`;
}

function converter(prefixes: Map<string, string>): (syntax: Syntax.QuerySelect | Syntax.QueryAsk) => Query {
  function iriName(node: Syntax.TermIri): string {
    if (!('prefix' in node)) return shortenIri(node.value);
    const base = prefixes.get(node.prefix);
    if (base === undefined) throw new InputError(`the prefix ${node.prefix}: is not declared`);
    return shortenIri(base + node.value.replaceAll('\\', ''));
  }

  function term(node: Syntax.GraphNode): Term {
    if (node.type === 'tripleCollection') return term(node.identifier);
    if (node.subType === 'variable') return variable(node.value);
    if (node.subType === 'blankNode') return variable(`blank_${node.label.replace(/\W/g, '_')}`);
    if (node.subType === 'namedNode') {
      const name = iriName(node);
      return PLACEHOLDER.test(name.slice(1, -1)) ? { kind: 'slot', name } : iri(name);
    }
    if (typeof node.langOrIri === 'string') return { ...text(node.value), language: node.langOrIri };
    const datatype = node.langOrIri && iriName(node.langOrIri);
    return datatype && datatype !== 'xsd:string' ? { ...text(node.value), datatype } : text(node.value);
  }

  const path = (node: Syntax.Path | Syntax.TermVariable): Path =>
    node.type === 'path' ? { kind: 'path', operator: node.subType, items: node.items.map(path) } : term(node);

  // A chain of operators nests without any bracket.
  let depth = 0;
  function expression(node: Syntax.Expression): Expression {
    if (depth++ > MAX_QUERY_DEPTH) throw tooDeep();
    const result = operation(node);
    depth--;
    return result;
  }

  function operation(node: Syntax.Expression): Expression {
    if (node.type === 'term') return term(node);
    if (node.subType === 'patternOperation') {
      return { kind: 'exists', negated: node.operator === 'notexists', patterns: group(node.args.patterns) };
    }
    if (node.subType === 'functionCall') return call(iriName(node.function), ...node.args.map(expression));
    if (node.subType === 'operation') {
      return call(OPERATOR_NAMES[node.operator] ?? node.operator.toUpperCase(), ...node.args.map(expression));
    }
    const [operand] = node.expression;
    return {
      ...call(node.aggregation.toUpperCase(), ...(operand.type === 'wildcard' ? [] : [expression(operand)])),
      ...(node.distinct && { distinct: true }),
      ...('separator' in node && { separator: node.separator }),
    };
  }

  function triples(node: Syntax.TripleNesting | Syntax.GraphNode): Pattern[] {
    if (node.type === 'term') return [];
    if (node.type === 'tripleCollection') return node.triples.flatMap(triples);
    const own = triple(term(node.subject), path(node.predicate), term(node.object));
    return [...triples(node.subject), own, ...triples(node.object)];
  }

  function pattern(node: Syntax.Pattern): Pattern | Pattern[] {
    switch (node.subType) {
      case 'bgp':
        return node.triples.flatMap(triples);
      case 'filter':
        return filter(expression(node.expression));
      case 'bind':
        return {
          kind: 'bind',
          expression: expression(node.expression),
          variable: variable(node.variable.value),
        };
      case 'union':
        return { kind: 'union', branches: node.patterns.map((branch) => group(branch.patterns)) };
      case 'service':
        return { kind: 'service', endpoint: term(node.name), patterns: group(node.patterns) };
      case 'values': {
        const names = node.variables.map(({ value }) => value);
        const rows = node.values.map((row) => names.map((name) => (row[name] ? term(row[name]) : null)));
        return { kind: 'values', variables: names.map(variable), rows };
      }
      case 'select':
        return { kind: 'subquery', query: query(node) };
      case 'graph':
        throw new InputError('GRAPH is not supported: Wikidata has one graph');
      default: {
        const patterns = group(node.patterns);
        const wrapsSubquery =
          node.subType === 'group' && patterns.length === 1 && patterns[0]!.kind === 'subquery';
        return wrapsSubquery ? patterns : { kind: node.subType, patterns };
      }
    }
  }

  const group = (nodes: Syntax.Pattern[]): Pattern[] => nodes.flatMap(pattern);

  function query(node: Syntax.QuerySelect | Syntax.QueryAsk): Query {
    if (node.datasets.clauses.length > 0)
      throw new InputError('FROM is not supported: Wikidata has one graph');
    const { group: grouping, having, order, limitOffset } = node.solutionModifiers;
    if (Math.max(limitOffset?.limit ?? 0, limitOffset?.offset ?? 0) > Number.MAX_SAFE_INTEGER)
      throw new InputError('the LIMIT or OFFSET is too large');
    const where = group([...(node.values ? [node.values] : []), ...node.where.patterns]);
    const groupBy = (grouping?.groupings ?? []).map((key) => {
      if (!('variable' in key)) return expression(key);
      const name = variable(key.variable.value);
      where.push({ kind: 'bind', expression: expression(key.value), variable: name });
      return name;
    });
    const result: Query = {
      form: node.subType,
      distinct: node.subType === 'select' && node.distinct === true,
      columns: [],
      where,
      groupBy,
      having: (having?.having ?? []).map(expression),
      orderBy: (order?.orderDefs ?? []).map((key) => ({
        expression: expression(key.expression),
        descending: key.descending,
      })),
      ...(limitOffset?.limit !== undefined && { limit: limitOffset.limit }),
      ...(limitOffset?.offset && { offset: limitOffset.offset }),
    };
    if (node.subType === 'ask') return result;
    const columns = node.variables.flatMap((column) => {
      if (column.type === 'term') return { variable: variable(column.value) };
      if (column.type === 'pattern') {
        return { expression: expression(column.expression), variable: variable(column.variable.value) };
      }
      const visible = variablesOf(result).filter((name) => !name.startsWith('blank_'));
      return visible.map((name) => ({ variable: variable(name) }));
    });
    return { ...result, columns };
  }

  return query;
}

/** The parser recurses, so nesting is bounded before it runs. */
function checkSize(sparql: string): void {
  if (sparql.length > MAX_QUERY_LENGTH)
    throw new InputError(`the query is over ${MAX_QUERY_LENGTH} characters`);
  let depth = 0;
  for (const [mark] of sparql.matchAll(BRACKET_OR_QUOTED)) {
    if (mark.length === 1) depth += '[{('.includes(mark) ? 1 : -1;
    if (depth > MAX_QUERY_DEPTH) throw tooDeep();
  }
}

/** Reads a query or a template. Wikidata's prefixes need no declaration, as on its query service. */
export function parseQuery(sparql: string): Query {
  checkSize(sparql);
  parser ??= new Parser({ defaultContext: { skipValidation: true } });
  let syntax: Syntax.SparqlQuery;
  try {
    syntax = parser.parse(sparql);
  } catch (cause) {
    const reason = (cause as Error).message.replace(/\s+/g, ' ').slice(0, 160);
    throw new InputError(`the query is not valid SPARQL: ${reason}`, { cause });
  }
  if (syntax.type !== 'query' || (syntax.subType !== 'select' && syntax.subType !== 'ask')) {
    throw new InputError('only SELECT and ASK queries are supported');
  }
  const prefixes = new Map<string, string>(Object.entries(PREFIXES));
  for (const line of syntax.context) if (line.subType === 'prefix') prefixes.set(line.key, line.value.value);
  const query = converter(prefixes)(syntax);
  // It is stored as printed, with lists written out and every operator in brackets, and must be readable then.
  checkSize(printQuery(query));
  return query;
}
