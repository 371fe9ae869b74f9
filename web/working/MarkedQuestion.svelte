<script lang="ts">
  import type { FilledSlot } from '../../core/reply.ts';
  import { isEntityId } from '../../core/wikidata.ts';
  import { entityUrl } from '../links.ts';
  import { splitAtSlots, toneOf } from '../slots.ts';

  const { question, slots }: { question: string; slots: FilledSlot[] } = $props();
</script>

<p>
  {#each splitAtSlots(question, slots) as { text, slot }, index (index)}
    {#if slot}<mark data-tone={toneOf(slot, slots)}>{text}</mark>{:else}{text}{/if}
  {/each}
</p>

{#if slots.length > 0}
  <ul class="caption">
    {#each slots as { slot, text, value, label, description } (slot)}
      <li data-tone={toneOf(slot, slots)}>
        <strong>{label ?? value ?? text ?? 'A missing name'}</strong>
        {#if value === null}
          · not found
        {:else if isEntityId(value)}
          <a href={entityUrl(value)}>{value}</a>
        {:else}
          · taken as a value
        {/if}
        {#if description}· {description}{/if}
        {#if text === null}· not named in the question{/if}
      </li>
    {/each}
  </ul>
{/if}

<style>
  p {
    font-size: 1.375rem;
    line-height: 1.55;
  }

  mark {
    padding: 0.22em 0.2em 0;
    border-bottom: 2px solid var(--tone);
    border-radius: 0.2em 0.2em 0 0;
    background: var(--wash);
    color: var(--tone);
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }

  ul {
    display: grid;
    gap: 0.25rem;
  }

  strong {
    color: var(--tone);
    font-weight: 600;
  }
</style>
