<script lang="ts">
  import type { FilledSlot, Reply } from '../../core/reply.ts';
  import { asker } from '../ask/asker.svelte.ts';
  import Option from '../ask/Option.svelte';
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
      <Option href={inquiryUrl({ question, pick: id, pin: asker.inquiry?.pin })}>
        <span>
          {reading}
          {#each slots.filter(hasNamesake) as { slot, value, label, description } (slot)}
            <span class="caption meaning">{label}: {description ?? value}</span>
          {/each}
        </span>
        <Confidence {confidence} />
      </Option>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    gap: 0.5rem;
  }

  .meaning {
    display: block;
  }
</style>
