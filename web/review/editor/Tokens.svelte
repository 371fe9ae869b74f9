<script lang="ts">
  import { bioRow } from '../../../core/review/annotation.ts';
  import { toneOf } from '../../slots.ts';
  import { isTyping, openDialog } from '../keys.svelte.ts';
  import type { Editor } from './editor.svelte.ts';

  const { editor }: { editor: Editor } = $props();
  const id = $props.id();

  const { tokens, selection, selected, slots } = $derived(editor);
  const tags = $derived(bioRow(editor.annotation));
  let list: HTMLElement;
  let pressed: number | undefined;

  /** One tap selects a word, and a second one all the words up to it. */
  function tap(index: number, extend: boolean) {
    const isSingle = selection?.anchor === selection?.focus;
    if (selection && isSingle && selection.focus === index) editor.selection = undefined;
    else
      editor.selection = {
        anchor: selection && (isSingle || extend) ? selection.anchor : index,
        focus: index,
      };
  }

  function drag(index: number, { buttons, pointerType }: PointerEvent) {
    if (buttons !== 1 || pointerType === 'touch') pressed = undefined;
    if (pressed !== undefined) editor.selection = { anchor: pressed, focus: index };
  }

  function onkeydown(event: KeyboardEvent) {
    if (isTyping(event) || openDialog() || event.altKey || event.metaKey) return;
    if (event.key === 'Escape') editor.selection = undefined;
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    const from = selection?.focus ?? (step > 0 ? -1 : tokens.length);
    const focus = Math.max(0, Math.min(tokens.length - 1, from + step));
    editor.selection = { anchor: event.shiftKey && selection ? selection.anchor : focus, focus };
    list.focus();
  }
</script>

<svelte:window {onkeydown} onpointerup={() => (pressed = undefined)} />

<div
  bind:this={list}
  role="listbox"
  tabindex="0"
  aria-label="Words of the question"
  aria-multiselectable="true"
  aria-orientation="horizontal"
  aria-activedescendant={selection && `${id}-${selection.focus}`}
>
  {#each tokens as { text }, index (index)}
    {const tag = $derived(tags[index] ?? 'O')}
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
    <span
      id="{id}-{index}"
      role="option"
      aria-selected={!!selected && selected.first <= index && index <= selected.last}
      data-tone={toneOf(`<${tag.slice(2)}>`, slots)}
      onclick={({ shiftKey }) => tap(index, shiftKey)}
      onpointerdown={() => (pressed = index)}
      onpointerenter={(event) => drag(index, event)}
    >
      <span class="word">{text}</span>
      <span class="tag">{tag}</span>
    </span>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    row-gap: 0.4rem;
    margin-inline: -0.2rem;
    border-radius: 0.25rem;
    user-select: none;
  }

  div[aria-activedescendant] {
    outline: 0;
  }

  [role='option'] {
    display: grid;
    min-width: 1.6rem;
    cursor: pointer;
    text-align: center;
    touch-action: manipulation;
  }

  .word {
    padding: 0.25em 0.14em 0;
    border-bottom: 2px solid var(--tone, transparent);
    background: var(--wash, none);
    color: var(--tone, inherit);
    font-size: clamp(1.45rem, 4vw, 2.3rem);
    letter-spacing: -0.01em;
    line-height: 1.15;
  }

  [role='option']:hover .word {
    border-color: var(--tone, var(--line));
  }

  [aria-selected='true'] .word {
    background: var(--ink);
    color: var(--paper);
  }

  .tag {
    padding: 0.2rem 0.25rem 0;
    color: var(--tone, var(--muted));
    font: 0.6875rem / 1.4 var(--mono);
  }
</style>
