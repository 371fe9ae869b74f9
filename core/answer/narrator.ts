/** Words for a query's terms. Each fact is told once, where it first fits, which also ends any cycle. */
import { printTerm } from '../query/print.ts';
import { isVariable, propertyOf } from '../query/tree.ts';
import type { Query, Term, Variable } from '../query/tree.ts';
import { calculationsOf } from './calculations.ts';
import { conditionsOf, contendersIn, rankingOf } from './conditions.ts';
import { factsOf } from './facts.ts';
import type { Fact } from './facts.ts';
import { isClassPath, pathLabel, termLabel } from './labels.ts';
import type { Entries } from './labels.ts';
import { asVerb, denied } from './verbs.ts';

const prefixOf = ({ predicate }: Fact): string | undefined => propertyOf(predicate)?.prefix;
const isPlain = (fact: Fact): boolean => !fact.isDenied && !fact.alternatives;
const branchesOf = (fact: Fact): Fact[] => [
  { ...fact, alternatives: undefined },
  ...(fact.alternatives ?? []),
];

export function narratorOf(query: Query, entries: Entries) {
  const { facts } = factsOf(query);
  const untold = [...facts];
  const conditions = conditionsOf(query, entries);
  const calculations = calculationsOf(query);
  const contenders = query.where.flatMap((node) => contendersIn(node) ?? []);
  const ranking = rankingOf(query);
  let isRankTold = false;
  const phrases = new Map<string, string>();
  const property = (fact: Fact): string => pathLabel(fact.predicate, entries);

  function take<Item>(items: Item[], test: (item: Item) => boolean): Item | undefined {
    const at = items.findIndex(test);
    return at < 0 ? undefined : items.splice(at, 1)[0];
  }
  const isAt = (part: 'subject' | 'object', name: string) => (fact: Fact) =>
    branchesOf(fact).every((each) => isVariable(each[part], name));
  const isSourceOf = (name: string) => (fact: Fact) => !fact.isDenied && isAt('object', name)(fact);

  function contendersFor(name: string): string | undefined {
    const named = take(contenders, ({ variable }) => variable.name === name);
    return named?.terms.map((term) => termLabel(term, entries)).join(' or ');
  }

  function tests({ name }: Variable): string[] {
    const named = contendersFor(name);
    const told = named ? [`is ${named}`] : [];
    for (let each; (each = take(conditions, ({ variable }) => variable === name));)
      told.push(each.other ? `${each.words} ${phrase(each.other)}` : each.words);
    return told;
  }

  /** "is Chile", "is more than 5", or "is something whose…". */
  function isWhat(term: Term): string {
    if (term.kind !== 'variable' || phrases.has(term.name) || untold.some(isSourceOf(term.name)))
      return `is ${phrase(term)}`;
    const [told, clauses] = [tests(term), clausesOn(term.name)];
    return [...told, ...(clauses ? [`is something${clauses}`] : [])].join(' and ') || 'is given';
  }

  /** What a fact says of its subject, with the word that links them: "that" "borders Peru", "whose" "area is 5". */
  function predicate(fact: Fact): [link: 'that' | 'whose', words: string] {
    const statement = prefixOf(fact) === 'p' && fact.object.kind === 'variable' ? fact.object.name : '';
    const main = take(untold, (each) => prefixOf(each) === 'ps' && isAt('subject', statement)(each));
    const [verb, value] = [asVerb(property(fact)), isWhat(main?.object ?? fact.object)];
    const details = main ? clausesOn(statement) : '';
    const object = value.replace(/^is /, '').replace(/^given$/, fact.isDenied ? 'anything' : 'something');
    if (verb) return ['that', `${fact.isDenied ? denied(verb) : verb} ${object}${details}`];
    if (fact.isDenied && value === 'is given') return ['that', `has no ${property(fact)}`];
    return ['whose', `${property(fact)} ${fact.isDenied ? `is not ${object}` : value}${details}`];
  }

  function clause(fact: Fact): string {
    if (fact.alternatives) return `either ${branchesOf(fact).map(clause).join(' or ')}`;
    if (isClassPath(fact.predicate)) return `${fact.isDenied ? 'not ' : ''}of type ${phrase(fact.object)}`;
    if (prefixOf(fact) !== 'pq') return predicate(fact).join(' ');
    const [value, name] = [isWhat(fact.object), property(fact)];
    if (!fact.isDenied) return `where ${name} ${value}`;
    return value === 'is given' ? `with no ${name}` : `where ${name} ${value.replace('is', 'is not')}`;
  }

  function clausesOn(name: string): string {
    const clauses: string[] = [];
    let rank = '';
    for (let fact; (fact = take(untold, isAt('subject', name)));) {
      const { object } = fact;
      const isRanked = isPlain(fact) && !ranking?.isCounted && isVariable(object, ranking?.variable ?? '');
      if (!isRanked) clauses.push(` ${clause(fact)}`);
      else {
        const measure = property(fact) + thatClause(tests(object as Variable));
        rank =
          query.limit === undefined
            ? ` by ${measure}, ${ranking!.words} first`
            : ` with the ${ranking!.words} ${measure}`;
        isRankTold = true;
      }
      if (object.kind === 'variable' && !phrases.has(object.name))
        phrases.set(object.name, `its ${property(fact)}`);
    }
    return (
      clauses.join(clauses.some((each) => each.startsWith(' either ')) ? ', and' : ' and') +
      (rank && clauses.length > 0 ? `,${rank}` : rank)
    );
  }

  const thatClause = (told: string[]): string => (told.length > 0 ? ` that ${told.join(' and ')}` : '');

  /** "spouse of Nero", or with its value, "spouse of Nero is Poppaea". */
  function statement(name: string): string {
    const holder = facts.find(isSourceOf(name));
    if (!holder) return 'a statement';
    take(untold, (fact) => fact === holder);
    const main = facts.find((fact) => isAt('subject', name)(fact) && prefixOf(fact) === 'ps');
    const value = main?.object;
    if (!value || (value.kind === 'variable' && !conditions.some(({ variable }) => variable === value.name)))
      return valueOf(holder);
    take(untold, (fact) => fact === main);
    return sentence({ ...holder, predicate: main.predicate, object: value });
  }

  function valueOf(fact: Fact): string {
    if (fact.alternatives) return branchesOf(fact).map(valueOf).join(' or ');
    const [verb, subject] = [asVerb(property(fact)), phrase(fact.subject)];
    return verb ? `what ${subject} ${verb}` : `${property(fact)} of ${subject}`;
  }

  function sentence(fact: Fact): string {
    if (fact.alternatives) return `either ${branchesOf(fact).map(sentence).join(' or ')}`;
    const [subject, [link, words]] = [phrase(fact.subject), predicate(fact)];
    if (link === 'that') return `${subject} ${words}`;
    return `${property(fact)} of ${subject}${words.slice(property(fact).length)}`;
  }

  function headOf(name: string): string {
    const calculation = calculations.find(({ result }) => result.name === name);
    if (calculation) return calculation.words(...calculation.inputs.map(phrase));
    const source = take(untold, isSourceOf(name));
    if (!source) {
      const isKind = (fact: Fact) =>
        isPlain(fact) && isAt('subject', name)(fact) && isClassPath(fact.predicate);
      const named = contendersFor(name);
      const kind = named ? undefined : take(untold, isKind);
      return named ? `either ${named}` : kind ? phrase(kind.object) : 'anything';
    }
    const prefix = prefixOf(source);
    if (source.subject.kind !== 'variable' || (prefix !== 'ps' && prefix !== 'pq')) return valueOf(source);
    const owner = source.subject.name;
    const detail =
      untold.some(isSourceOf(owner)) && prefix === 'pq' && `${property(source)} of “${statement(owner)}”`;
    const head = prefix === 'ps' ? statement(owner) : detail || `its ${property(source)}`;
    // The statement's other values have their own phrase.
    return query.columns.length < 2 && calculations.length === 0 ? head + clausesOn(owner) : head;
  }

  function phrase(term: Term): string {
    if (term.kind !== 'variable') return termLabel(term, entries);
    if (phrases.has(term.name)) return phrases.get(term.name)!;
    phrases.set(term.name, printTerm(term));
    const head = headOf(term.name);
    phrases.set(term.name, head);
    const clauses = clausesOn(term.name);
    const also: string[] = [];
    for (let fact; (fact = take(untold, isSourceOf(term.name)));) also.push(`is also ${valueOf(fact)}`);
    const told = thatClause([...also, ...tests(term)]);
    return head + clauses + (clauses && told && ' and') + told;
  }

  /** A sentence for whatever no phrase has told. */
  function remainder(): string[] {
    const told: string[] = [];
    for (let fact; (fact = take(untold, () => true));) told.push(sentence(fact));
    const open = new Set([
      ...contenders.map(({ variable }) => variable.name),
      ...conditions.flatMap(({ variable }) => variable ?? []),
    ]);
    for (const name of open) {
      const term: Variable = { kind: 'variable', name };
      const own = tests(term);
      if (own.length > 0) told.push(`${phrase(term)} ${own.join(' and ')}`);
    }
    return [...told, ...conditions.map(({ words }) => words)];
  }

  return { phrase, remainder, isRankTold: () => isRankTold };
}
