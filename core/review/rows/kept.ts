/** Patterns that rows show and can remove, but not change: a choice of entities, a calculation, two years compared. */
import { calculationsOf } from '../../answer/calculations.ts';
import { contendersIn } from '../../answer/conditions.ts';
import { factsOf } from '../../answer/facts.ts';
import { variablesOf } from '../../query/rewrite.ts';
import { isCall, isComparison, select } from '../../query/tree.ts';
import type { Pattern, Query } from '../../query/tree.ts';

export function keptOf(query: Query): Pattern[] {
  const { rest } = factsOf(query);
  return query.where.filter((node) => {
    if (node.kind === 'optional') return !rest.includes(node);
    if (node.kind !== 'filter') return contendersIn(node) ?? calculationsOf({ where: [node] }).length > 0;
    const { expression } = node;
    return (
      isComparison(expression) &&
      expression.args.every((arg) => isCall(arg, 'YEAR') && arg.args[0]?.kind === 'variable')
    );
  });
}

/** The variable that a kept pattern gives a value, if any. */
export function resultOf(node: Pattern): string[] {
  const [fact] = node.kind === 'optional' ? node.patterns : [];
  const result = node.kind === 'bind' ? node.variable : fact?.kind === 'triple' ? fact.object : undefined;
  return result?.kind === 'variable' ? [result.name] : [];
}

/** Without those that need an unknown that has gone, or fetch one that nothing needs. */
export function stillKept(kept: Pattern[], unknowns: string[]): Pattern[] {
  const known = [...unknowns];
  const possible = kept.filter((node) => {
    const names = [...known, ...resultOf(node)];
    const isWhole = variablesOf(select([], [node])).every((name) => names.includes(name));
    if (isWhole) known.push(...resultOf(node));
    return isWhole;
  });
  return keptOf(select([], possible));
}
