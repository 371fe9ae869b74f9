<script lang="ts">
  import type { FilledSlot, Reply } from '../../core/reply.ts';
  import PageLink from '../ask/PageLink.svelte';
  import { inquiryUrl } from '../links.ts';
  import Confidence from './Confidence.svelte';

  const { reply }: { reply: Reply } = $props();

  const { question, alternatives } = $derived(reply);

  // Two readings may differ only in which namesake they mean.
  function hasNamesake({ label, value }: FilledSlot): boolean {
    const slots = [reply, ...alternatives].flatMap((reading) => reading.slots);
    return slots.some(
      (other) => other.label?.toLowerCase() === label?.toLowerCase() && other.value !== value,
    );
  }
</script>

<ul>
  {#each alternatives as { id, reading, slots, confidence }, index (index)}
    <li>
      <PageLink href={inquiryUrl({ question, pick: id })}>
        <span class="choice">
          <span>
            {reading}
            {#each slots.filter(hasNamesake) as { slot, value, label, description } (slot)}
              <span class="caption meaning">{label}: {description ?? value}</span>
            {/each}
          </span>
          <Confidence {confidence} />
        </span>
      </PageLink>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.5rem;
  }

  .choice {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 1rem;
    align-items: center;
    justify-content: space-between;
    position: relative;
    padding: 0.7rem 2.5rem 0.7rem 1rem;
    border: 1px solid var(--rule);
    border-radius: 0.5rem;
  }

  .choice::after {
    content: '→' / '';
    position: absolute;
    right: 0.9rem;
    color: var(--accent);
    font: 1rem var(--sans);
  }

  .choice:hover {
    border-color: var(--accent);
    background: var(--card);
  }

  .meaning {
    display: block;
  }
</style>
