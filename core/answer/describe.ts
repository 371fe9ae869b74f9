/** A query in plain words, so that someone who knows no SPARQL can tell whether it is what they asked. */
import { withoutLabelColumns } from '../query/labels.ts';
import { printPattern } from '../query/print.ts';
import { isVariable, propertyOf } from '../query/tree.ts';
import type { Query, Term, Triple } from '../query/tree.ts';
import { conditionsOf, countedVariable, rankingOf } from './conditions.ts';
import { isClassPath, pathLabel, termLabel } from './labels.ts';
import type { Entries } from './labels.ts';

const prefixOf = ({ predicate }: Triple): string | undefined => propertyOf(predicate)?.prefix;
const topTriples = ({ where }: Query): Triple[] => where.filter((node) => node.kind === 'triple');

/** Some properties are named by a verb, and "founded by of SpaceX" will not do. */
function asVerb(label: string): string | undefined {
  if (/^(has|shares|contains|replaces|follows|depicts|uses|plays|connects)\b/.test(label)) return label;
  return / (of|by|with|in|to|from|for|at|on|after|as)$/.test(label) ? `is ${label}` : undefined;
}

export function describeQuery(query: Query, entries: Entries): string {
  const untold = topTriples(query);
  const conditions = conditionsOf(query, entries);
  const ranking = rankingOf(query);
  const property = (fact: Triple): string => pathLabel(fact.predicate, entries);
  const isOn = (term: Term, name: string | undefined): boolean =>
    name !== undefined && isVariable(term, name);

  /** Each triple is told once, which also ends any cycle. */
  function take(test: (fact: Triple) => boolean): Triple | undefined {
    const at = untold.findIndex(test);
    return at < 0 ? undefined : untold.splice(at, 1)[0];
  }

  const tests = (term: Term): string =>
    conditions.flatMap(({ variable, words }) => (isOn(term, variable) ? [words] : [])).join(' and ');

  /** "is Chile", "is more than 5", or "is something whose…". */
  function isWhat(term: Term): string {
    if (term.kind !== 'variable') return `is ${termLabel(term, entries)}`;
    const clauses = clausesOn(term.name);
    return [tests(term), clauses && `is something${clauses}`].filter(Boolean).join(' and ') || 'is given';
  }

  /** "borders Peru", for a fact whose property is a verb. */
  function predicate(fact: Triple): string | undefined {
    const verb = asVerb(property(fact));
    return (
      verb &&
      `${verb} ${isWhat(fact.object)
        .replace(/^is /, '')
        .replace(/^given$/, 'something')}`
    );
  }

  function clausesOn(name: string): string {
    const clauses: string[] = [];
    let rank = '';
    for (let fact; (fact = take(({ subject }) => isVariable(subject, name)));) {
      if (isOn(fact.object, ranking?.variable))
        rank = ` with the ${ranking!.words} ${property(fact)}${tests(fact.object) && ` that ${tests(fact.object)}`}`;
      else if (isClassPath(fact.predicate)) clauses.push(` of type ${phrase(fact.object)}`);
      else if (prefixOf(fact) === 'pq') clauses.push(` where ${property(fact)} ${isWhat(fact.object)}`);
      else {
        const told = predicate(fact);
        clauses.push(told ? ` that ${told}` : ` whose ${property(fact)} ${isWhat(fact.object)}`);
      }
    }
    return clauses.join(' and') + (rank && clauses.length > 0 ? `,${rank}` : rank);
  }

  /** "spouse of Nero", or with its value, "spouse of Nero is Poppaea". */
  function statement(name: string): string {
    const holder = topTriples(query).find(({ object }) => isVariable(object, name));
    if (!holder) return 'a statement';
    take((fact) => fact === holder);
    const main = topTriples(query).find((fact) => isVariable(fact.subject, name) && prefixOf(fact) === 'ps');
    const isOpen = !main || (main.object.kind === 'variable' && !tests(main.object));
    if (!isOpen) take((fact) => fact === main);
    return isOpen ? valueOf(holder) : sentence({ ...holder, object: main.object });
  }

  function valueOf(fact: Triple): string {
    const [verb, subject] = [asVerb(property(fact)), phrase(fact.subject)];
    return verb ? `what ${subject} ${verb}` : `${property(fact)} of ${subject}`;
  }

  function sentence(fact: Triple): string {
    const [subject, told] = [phrase(fact.subject), predicate(fact)];
    return told ? `${subject} ${told}` : `${property(fact)} of ${subject} ${isWhat(fact.object)}`;
  }

  function phrase(term: Term): string {
    if (term.kind !== 'variable') return termLabel(term, entries);
    const source = take(({ object }) => isVariable(object, term.name));
    const prefix = source && prefixOf(source);
    let head: string;
    if (!source) {
      const kind = take((fact) => isVariable(fact.subject, term.name) && isClassPath(fact.predicate));
      head = kind ? phrase(kind.object) : 'anything';
    } else if (source.subject.kind === 'variable' && (prefix === 'ps' || prefix === 'pq')) {
      const { name } = source.subject;
      if (prefix === 'ps') head = statement(name);
      else if (untold.some(({ object }) => isVariable(object, name)))
        head = `${property(source)} of “${statement(name)}”`;
      else head = `its ${property(source)}`;
      // The statement's other answers have their own phrase.
      if (query.columns.length < 2) head += clausesOn(source.subject.name);
    } else head = valueOf(source);
    return head + clausesOn(term.name) + (tests(term) && ` that ${tests(term)}`);
  }

  const counted = countedVariable(query);
  const asked = counted
    ? [`number of: ${phrase({ kind: 'variable', name: counted })}`]
    : withoutLabelColumns(query).columns.map(({ variable }) => phrase(variable));
  const facts: string[] = [];
  for (let fact; (fact = take(() => true));) {
    facts.push(sentence(fact));
  }
  // Whatever has no wording of its own is given as SPARQL: a reading must never hide part of its query.
  const rest = [
    ...conditions.filter(({ variable }) => !variable).map(({ words }) => words),
    ...query.where.filter(({ kind }) => kind !== 'triple' && kind !== 'filter').map(printPattern),
  ].map((sparql) => sparql.replace(/\b\w+:([QP]\d+)/g, (name, id: string) => entries.get(id)?.label ?? name));
  const where = [...facts, ...rest].join(' and ');
  if (query.form === 'ask') return `whether ${where}`;
  const reading = asked.join(', and ') + (where && `, where ${where}`);
  return ranking && !reading.includes(ranking.words) ? `${reading}, ${ranking.words} first` : reading;
}

/** A heading for each column. */
export function columnNames(query: Query, entries: Entries): string[] {
  if (query.form === 'ask') return ['answer'];
  const triples = topTriples(query);
  return withoutLabelColumns(query).columns.map(({ variable, expression }) => {
    if (expression) return expression.kind === 'call' ? expression.name.toLowerCase() : 'answer';
    const source = triples.find(({ object }) => isVariable(object, variable.name));
    const kind = triples.find(
      ({ subject, predicate }) => isVariable(subject, variable.name) && isClassPath(predicate),
    );
    return source ? pathLabel(source.predicate, entries) : kind ? termLabel(kind.object, entries) : 'answer';
  });
}
