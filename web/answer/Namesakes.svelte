<script lang="ts">
  import type { Reply } from '../../core/reply.ts';
  import { asker } from '../ask/asker.svelte.ts';
  import Option from '../ask/Option.svelte';
  import { inquiryUrl } from '../links.ts';

  const { reply }: { reply: Reply } = $props();

  /** The pins of the question's other names stay. */
  function pinning(id: string, rivals: { id: string }[]): string {
    const kept = asker.inquiry?.pin?.filter((pin) => !rivals.some((rival) => rival.id === pin)) ?? [];
    return inquiryUrl({ question: reply.question, pin: [...kept, id] });
  }
</script>

{#each reply.namesakes as { text, start, entities } (start)}
  <h3 class="caption">Which “{text}” do you mean?</h3>
  <ul aria-label="Meanings of “{text}”">
    {#each entities as { id, label, description, chosen } (id)}
      <li>
        <Option href={pinning(id, entities)}>
          <span>{label} <span class="caption">{description}</span></span>
          <span class="caption">{chosen && reply.status !== 'unsure' ? 'Used above · ' : ''}{id}</span>
        </Option>
      </li>
    {/each}
  </ul>
{/each}

<style>
  h3 {
    margin-top: 0.75rem;
  }

  ul {
    display: grid;
    gap: 0.5rem;
  }
</style>
