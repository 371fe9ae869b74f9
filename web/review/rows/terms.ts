/** The terms of a row in words, and the search that replaces one. */
import { calculationsOf } from '../../../core/answer/calculations.ts';
import { conditionsOf, contendersIn } from '../../../core/answer/conditions.ts';
import { isClassPath, pathLabel, termLabel } from '../../../core/answer/labels.ts';
import { printTerm } from '../../../core/query/print.ts';
import { isVariable, select, variable, type Pattern, type Term } from '../../../core/query/tree.ts';
import { withQuery, withSpan } from '../../../core/review/rows/draft.ts';
import { newUnknown, setAnswers, setTerm, type Place } from '../../../core/review/rows/edit.ts';
import { resultOf } from '../../../core/review/rows/kept.ts';
import { comparesText, testOf, unknownsOf, type Rows } from '../../../core/review/rows/rows.ts';
import { queryOf } from '../../../core/review/rows/write.ts';
import { toneOf } from '../../slots.ts';
import type { Editor } from '../editor/editor.svelte.ts';
import { literalOptions, VALUE_HINT, valueOptions, type Option } from '../editor/prompts.ts';
import { entries } from '../lookups.ts';

function nounOf(rows: Rows, name: string): string {
  if (rows.answers.includes(name)) return rows.form === 'count' ? 'what is counted' : 'the answer';
  for (const { predicate, object, qualifiers } of rows.facts) {
    if (isVariable(object, name) && !isClassPath(predicate)) return `some ${pathLabel(predicate, entries)}`;
    const qualifier = qualifiers.find(({ value }) => isVariable(value, name));
    if (qualifier) return `some ${propertyName(qualifier.property)}`;
  }
  const fetched = rows.kept?.find((node) => resultOf(node).includes(name));
  const [fact] = fetched?.kind === 'optional' ? fetched.patterns : [];
  if (fact?.kind === 'triple') return `some ${pathLabel(fact.predicate, entries)}`;
  const calculation = calculationsOf({ where: rows.kept ?? [] }).find(({ result }) => result.name === name);
  return calculation ? `the ${calculation.name}` : 'something';
}

export const propertyName = (id: string): string => entries.get(id)?.label ?? id;

export function unknownName(rows: Rows, name: string): string {
  const noun = nounOf(rows, name);
  const namesakes = unknownsOf(rows).filter((other) => nounOf(rows, other) === noun);
  return namesakes.length > 1 ? `${noun} (${namesakes.indexOf(name) + 1})` : noun;
}

export function termWords({ slots }: Editor, rows: Rows, term: Term): { label: string; tone?: string } {
  if (term.kind === 'variable')
    return {
      label: unknownName(rows, term.name),
      tone: rows.answers.includes(term.name) ? 'rust' : undefined,
    };
  if (term.kind !== 'slot') return { label: termLabel(term, entries) };
  const { label, text } = slots.find(({ slot }) => slot === term.name) ?? {};
  return { label: label ?? (text ? `“${text}”?` : 'choose…'), tone: toneOf(term.name, slots) };
}

export function keptWords(editor: Editor, rows: Rows, pattern: Pattern): string {
  const words = (term: Term): string => termWords(editor, rows, term).label;
  const named = contendersIn(pattern);
  if (named) return `Only where ${words(named.variable)} is ${named.terms.map(words).join(' or ')}`;
  const [sum] = calculationsOf({ where: [pattern] });
  if (sum) return `Work out ${words(sum.result)}: ${sum.words(...sum.inputs.map(words))}`;
  const [fact] = pattern.kind === 'optional' ? pattern.patterns : [];
  if (fact?.kind === 'triple')
    return `Look up ${words(fact.object)} of ${words(fact.subject)}, which may be missing`;
  const [test] = conditionsOf(select([], [pattern]), entries);
  return `Only where ${words(variable(test!.variable!))} ${test!.words} ${words(test!.other!)}`;
}

export function askTerm(editor: Editor, rows: Rows, place: Place, current: Term) {
  const { selected } = editor;
  const test = 'filter' in place ? rows.filters[place.filter]!.test : 'is';
  const fresh = newUnknown(rows);

  /** Words that were selected first become the value's. */
  function put(term: Term) {
    const draft = withQuery(editor.draft, queryOf(setTerm(rows, place, term)));
    const holder = draft.slots.find(({ value }) => value && printTerm(value) === printTerm(term));
    editor.change(holder && selected ? withSpan(draft, holder.slot, selected) : draft);
  }

  const present: Term[] = [
    ...unknownsOf(rows).map(variable),
    ...editor.slots.map(({ slot }) => ({ kind: 'slot' as const, name: slot })),
  ];
  const offered: Option[] = present
    .filter((term) => printTerm(term) !== printTerm(current))
    .map((term) => ({
      ...termWords(editor, rows, term),
      description: 'already in the query',
      choose: () => put(term),
    }));
  if (!('filter' in place)) {
    const answer = () => editor.changeRows(setAnswers(setTerm(rows, place, fresh), [fresh.name]));
    offered.unshift(
      { label: 'what is asked for', description: 'this becomes the answer', tone: 'rust', choose: answer },
      {
        label: 'something',
        description: 'any value, to filter, rank or say more about',
        choose: () => put(fresh),
      },
    );
  }

  async function options(text: string): Promise<Option[]> {
    if (!text.trim()) return offered;
    const { part } = testOf(test);
    if (part === 'year' || part === 'count') return literalOptions(text, ['number'], put);
    if (comparesText(test)) return literalOptions(part ? text.toLowerCase() : text, ['string'], put);
    return valueOptions(text, put);
  }
  editor.prompt = {
    title: 'What goes here?',
    placeholder: VALUE_HINT,
    text: editor.wordsAt(selected),
    options,
  };
}
