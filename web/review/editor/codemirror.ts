import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { sparql } from '@codemirror/legacy-modes/mode/sparql';
import { Transaction } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const colours = HighlightStyle.define([
  { tag: tags.keyword, fontWeight: '700' },
  { tag: tags.variableName, color: 'var(--accent)' },
  { tag: tags.atom, color: 'var(--blue)' },
  { tag: [tags.string, tags.number], color: 'var(--green)' },
]);

const theme = EditorView.theme({
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: '0.8125rem / 1.65 var(--mono)' },
  '.cm-content': { padding: '0.6rem', caretColor: 'var(--ink) !important' },
});

/** Left to itself, Chromium wraps such text in an inline style, which the Content-Security-Policy forbids. */
function typeOverSelection({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== 'insertText' || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type' });
  return true;
}

export function sparqlEditor(host: HTMLElement, ontype: (text: string) => void) {
  // In a document CodeMirror adds a <style>, which the Content-Security-Policy forbids.
  // In a shadow root it uses a constructed style sheet instead.
  const root = host.attachShadow({ mode: 'open' });
  const view = new EditorView({
    root,
    parent: root,
    extensions: [
      history(),
      keymap.of([
        { key: 'Escape', run: ({ contentDOM }) => (contentDOM.blur(), true) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      StreamLanguage.define(sparql),
      syntaxHighlighting(colours),
      bracketMatching(),
      theme,
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': 'SPARQL' }),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote)))
          ontype(state.doc.toString());
      }),
    ],
  });
  function show(text: string) {
    if (text === view.state.doc.toString()) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }
  return { view, show };
}
