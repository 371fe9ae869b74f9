/** Between a draft and the annotation that the server takes. */
import { parseQuery } from '../../query/parse.ts';
import { printQuery } from '../../query/print.ts';
import { select } from '../../query/tree.ts';
import { mentionOf, tokenize } from '../../text/tokens.ts';
import { spansOf } from '../annotation.ts';
import type { Annotation, SlotValue } from '../annotation.ts';
import { withQuery } from './draft.ts';
import type { Draft } from './draft.ts';

/** Throws an InputError if the template does not parse. */
export function draftOf(annotation: Annotation): Draft {
  const { question } = annotation;
  const template = annotation.template.trim() ? parseQuery(annotation.template) : select([], []);
  const spans = spansOf(annotation);
  const slots = annotation.slots.map(({ slot, value }) => ({
    slot,
    value: value ?? undefined,
    span: spans.get(slot),
  }));
  return withQuery({ question, template, slots }, template);
}

export function annotated({ question, template, slots }: Draft): Annotation {
  const tokens = tokenize(question);
  return {
    question,
    template: template.where.length > 0 ? printQuery(template) : '',
    slots: slots.map(({ slot, value, span }) => {
      const { start = null, end = null } = span ? mentionOf(question, tokens, span) : {};
      return { slot, start, end, value: (value as SlotValue | undefined) ?? null };
    }),
  };
}
