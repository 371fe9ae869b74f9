/** A query's patterns as a flat list of facts, for words and drawings. */
import { negatedIn } from '../query/tree.ts';
import type { Pattern, Query, Triple } from '../query/tree.ts';
import { calculationsOf } from './calculations.ts';
import { contendersIn } from './conditions.ts';

export interface Fact extends Triple {
  isDenied?: true;
  /** The facts that may hold in its place. */
  alternatives?: Triple[];
}

const onlyTriple = ([first, ...rest]: Pattern[] = []): Triple | undefined =>
  first?.kind === 'triple' && rest.length === 0 ? first : undefined;

/** Nothing for a pattern that is more than a fact, its denial or a choice of facts. */
export function factOf(node: Pattern): Fact | undefined {
  if (node.kind === 'triple') return node;
  const denied = onlyTriple(negatedIn(node));
  if (denied) return { ...denied, isDenied: true };
  const [first, ...others] = node.kind === 'union' ? node.branches.map(onlyTriple) : [];
  return first && others.every((each) => each !== undefined) ? { ...first, alternatives: others } : undefined;
}

/** `rest` is what neither a fact, a condition nor a calculation accounts for. */
export function factsOf(query: Query): { facts: Fact[]; rest: Pattern[] } {
  const calculations = calculationsOf(query);
  const inputs = calculations.flatMap((each) => each.inputs.map(({ name }) => name));
  const [facts, rest]: [Fact[], Pattern[]] = [[], []];
  for (const node of query.where) {
    const input = node.kind === 'optional' ? onlyTriple(node.patterns) : undefined;
    const fact =
      input?.object.kind === 'variable' && inputs.includes(input.object.name) ? input : factOf(node);
    const isCalculation = node.kind === 'bind' && calculations.some(({ result }) => result === node.variable);
    const isCondition = node.kind === 'filter' && !negatedIn(node);
    if (fact) facts.push(fact);
    else if (!isCalculation && !isCondition && !contendersIn(node)) rest.push(node);
  }
  return { facts, rest };
}
