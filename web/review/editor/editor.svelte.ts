import { InputError } from '../../../core/errors.ts';
import { parseQuery } from '../../../core/query/parse.ts';
import { faultsOf, type Annotation } from '../../../core/review/annotation.ts';
import { annotated, draftOf } from '../../../core/review/rows/annotated.ts';
import { withQuery, type Draft } from '../../../core/review/rows/draft.ts';
import { inSharedSpelling } from '../../../core/review/rows/spelling.ts';
import { withNewValuesMarked } from '../../../core/review/rows/values.ts';
import { rowsOf } from '../../../core/review/rows/read.ts';
import type { Rows } from '../../../core/review/rows/rows.ts';
import { queryOf } from '../../../core/review/rows/write.ts';
import { mentionOf, tokenize, type Span } from '../../../core/text/tokens.ts';
import { entries } from '../lookups.ts';
import { filledSlots, withSlotsInWords } from '../words.ts';
import type { Prompt } from './prompts.ts';

/** All that it takes to go on after a reload. */
export interface Work {
  annotation: Annotation;
  /** SPARQL that does not parse yet. */
  unparsed?: string;
}

/** One case on screen. */
export class Editor {
  draft: Draft;
  unparsed = $state.raw<{ sparql: string; fault: string }>();
  /** The tokens from `anchor` to `focus`, in either order. */
  selection = $state.raw<{ anchor: number; focus: number }>();
  prompt = $state.raw<Prompt>();
  isTyping = false;
  #history = $state.raw<Draft[]>([]);
  #start: Draft;

  annotation = $derived.by(() => annotated(this.draft));
  work: Work = $derived({ annotation: this.annotation, unparsed: this.unparsed?.sparql });
  rows = $derived.by(() => rowsOf(this.draft.template));
  tokens = $derived.by(() => tokenize(this.draft.question));
  slots = $derived(filledSlots(this.annotation, entries));
  faults = $derived(
    faultsOf(this.annotation).map((fault) => ({
      ...fault,
      message: withSlotsInWords(fault.message, this.slots),
    })),
  );
  isSound = $derived(this.faults.length === 0 && !this.unparsed);
  canUndo = $derived(this.#history.length > 0 || !!this.unparsed);

  constructor(annotation: Annotation) {
    this.draft = $state.raw(draftOf({ ...annotation, template: '' }));
    this.resume({ annotation });
    [this.#start, this.#history] = [this.draft, []];
  }

  get selected(): Span | undefined {
    if (!this.selection) return undefined;
    const { anchor, focus } = this.selection;
    return { first: Math.min(anchor, focus), last: Math.max(anchor, focus) };
  }

  wordsAt(span: Span | undefined): string {
    return span ? mentionOf(this.draft.question, this.tokens, span).text : '';
  }

  change(draft: Draft) {
    this.#advance(inSharedSpelling(withNewValuesMarked(draft, this.draft, entries), this.#start));
  }

  changeRows(rows: Rows) {
    this.change(withQuery(this.draft, queryOf(rows)));
  }

  /** A run of typing is one step to undo, and each keystroke is matched against the spans from before it. */
  type(sparql: string) {
    this.#parsing(sparql, () => {
      const query = parseQuery(sparql);
      if (this.isTyping) this.#retreat();
      const before = this.draft;
      this.#advance(withNewValuesMarked(withQuery(before, query), before, entries));
      this.isTyping = this.#history.at(-1) === before;
    });
  }

  resume({ annotation, unparsed }: Work) {
    this.#parsing(annotation.template, () => this.#advance(draftOf(annotation)));
    if (unparsed !== undefined) this.type(unparsed);
  }

  undo() {
    if (this.unparsed) this.unparsed = undefined;
    else this.#retreat();
  }

  #advance(draft: Draft) {
    const differs = JSON.stringify(annotated(draft)) !== JSON.stringify(this.annotation);
    if (differs) this.#history = [...this.#history, this.draft];
    this.#show(draft);
  }

  #retreat() {
    this.#show(this.#history.at(-1) ?? this.draft);
    this.#history = this.#history.slice(0, -1);
  }

  #show(draft: Draft) {
    [this.draft, this.unparsed, this.selection, this.isTyping] = [draft, undefined, undefined, false];
  }

  #parsing(sparql: string, apply: () => void) {
    try {
      apply();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.unparsed = { sparql, fault: error.message };
    }
  }
}
