import type { Expression, Path, Pattern, Query, Term, Triple, Variable } from './tree.ts';

export type Role = 'subject' | 'predicate' | 'object' | 'expression' | 'column';

/** Each rule sees a node after its children were rewritten. Terms come in reading order, WHERE first. */
export interface Rules {
  /** `tripleNumber` counts the triples met so far, the term's own included. */
  term?(term: Term, role: Role, tripleNumber: number): Term;
  path?(path: Path): Path;
  expression?(expression: Expression): Expression;
  patterns?(patterns: Pattern[]): Pattern[];
  query?(query: Query): Query;
}

export function rewrite(root: Query, rules: Rules): Query {
  let tripleNumber = 0;
  const term = (node: Term, role: Role): Term => rules.term?.(node, role, tripleNumber) ?? node;
  const column = (node: Variable): Variable => term(node, 'column') as Variable;

  function path(node: Path): Path {
    const next = node.kind === 'path' ? { ...node, items: node.items.map(path) } : term(node, 'predicate');
    return rules.path?.(next) ?? next;
  }

  function expression(node: Expression): Expression {
    let next: Expression;
    if (node.kind === 'call') next = { ...node, args: node.args.map(expression) };
    else if (node.kind === 'exists') next = { ...node, patterns: patterns(node.patterns) };
    else next = term(node, 'expression');
    return rules.expression?.(next) ?? next;
  }

  function pattern(node: Pattern): Pattern {
    switch (node.kind) {
      case 'triple':
        tripleNumber++;
        return {
          kind: 'triple',
          subject: term(node.subject, 'subject'),
          predicate: path(node.predicate),
          object: term(node.object, 'object'),
        };
      case 'filter':
        return { ...node, expression: expression(node.expression) };
      case 'bind':
        return { ...node, expression: expression(node.expression), variable: column(node.variable) };
      case 'union':
        return { ...node, branches: node.branches.map(patterns) };
      case 'values': {
        const rows = node.rows.map((row) => row.map((cell) => cell && term(cell, 'expression')));
        return { ...node, variables: node.variables.map(column), rows };
      }
      case 'subquery':
        return { ...node, query: query(node.query) };
      default:
        return { ...node, patterns: patterns(node.patterns) };
    }
  }

  function patterns(nodes: Pattern[]): Pattern[] {
    const next = nodes.map(pattern);
    return rules.patterns?.(next) ?? next;
  }

  function query(node: Query): Query {
    const next: Query = {
      ...node,
      where: patterns(node.where),
      columns: node.columns.map((each) => ({
        ...(each.expression && { expression: expression(each.expression) }),
        variable: column(each.variable),
      })),
      groupBy: node.groupBy.map(expression),
      having: node.having.map(expression),
      orderBy: node.orderBy.map((each) => ({ ...each, expression: expression(each.expression) })),
    };
    return rules.query?.(next) ?? next;
  }

  return query(root);
}

export function termsOf(query: Query): { term: Term; role: Role }[] {
  const found: { term: Term; role: Role }[] = [];
  rewrite(query, { term: (term, role) => (found.push({ term, role }), term) });
  return found;
}

export function patternsOf(query: Query): Pattern[] {
  const found: Pattern[] = [];
  rewrite(query, { patterns: (patterns) => (found.push(...patterns), patterns) });
  return found;
}

export function expressionsOf(query: Query): Expression[] {
  const found: Expression[] = [];
  rewrite(query, { expression: (expression) => (found.push(expression), expression) });
  return found;
}

export const triplesOf = (query: Query): Triple[] =>
  patternsOf(query).filter((pattern) => pattern.kind === 'triple');

export const variablesOf = (query: Query): string[] => [
  ...new Set(termsOf(query).flatMap(({ term }) => (term.kind === 'variable' ? [term.name] : []))),
];

export const renameVariables = (query: Query, rename: (name: string) => string): Query =>
  rewrite(query, {
    term: (term) => (term.kind === 'variable' ? { ...term, name: rename(term.name) } : term),
  });
