<script lang="ts">
  import { isEntityId } from '../../../core/wikidata.ts';
  import { entityUrl } from '../../links.ts';
  import { toneOf } from '../../slots.ts';
  import KeyButton from '../KeyButton.svelte';
  import type { Editor } from './editor.svelte.ts';
  import { askSlotValue } from './prompts.ts';

  const { editor }: { editor: Editor } = $props();

  const { slots, selected } = $derived(editor);
</script>

{#if slots.length > 0}
  <section class="stack" aria-label="Names and values">
    <h2 class="eyebrow">Names and values</h2>
    <ul>
      {#each slots as { slot, text, value, label, description }, index (slot)}
        <li data-tone={toneOf(slot, slots)}>
          <div>
            <strong>{label ?? 'Not found yet'}</strong>
            <span class="caption">
              <code>{slot.slice(1, -1)}</code>
              {#if text === null}· no words marked{:else if text !== label}· “{text}”{/if}
            </span>
            <p class="caption">
              {description}
              {#if value && isEntityId(value)}<a href={entityUrl(value)} target="_blank">{value}</a>{/if}
            </p>
          </div>
          <KeyButton
            key={!selected && String(index + 1)}
            aria-label="{value ? 'Change' : 'Find'} {slot.slice(1, -1)}"
            onclick={() => askSlotValue(editor, slot)}
          >
            {value ? 'Change' : 'Find'}
          </KeyButton>
        </li>
      {/each}
    </ul>
  </section>
{/if}

<style>
  ul {
    display: grid;
    gap: 0.6rem;
  }

  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 0.75rem;
    align-items: center;
    padding-left: 0.75rem;
    border-left: 3px solid var(--tone);
    line-height: 1.25;
  }

  strong {
    margin-right: 0.25rem;
    color: var(--tone);
    font-weight: 550;
  }
</style>
