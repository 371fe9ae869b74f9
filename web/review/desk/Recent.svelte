<script lang="ts">
  import { untrack } from 'svelte';
  import type { RecentReply } from '../../../core/review/api.ts';
  import { request } from '../../api.ts';
  import Alert from '../../controls/Alert.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import { Remote } from '../../controls/remote.svelte.ts';
  import { timeOf, VERDICTS } from '../words.ts';
  import type { Desk } from './desk.svelte.ts';

  const { desk, onclose }: { desk: Desk; onclose: () => void } = $props();

  const recent = new Remote(
    untrack(() => desk.outbox.flush()).then(() => request<RecentReply>('/api/review/recent')),
  );
  const opening = new Remote<unknown>();

  async function reopen(caseId: number) {
    if (await opening.run(desk.reopen(caseId))) onclose();
  }
</script>

<Dialog title="Your recent work" {onclose}>
  <Alert text={recent.error || opening.error} />
  <ul class="ruled">
    {#each recent.value ?? [] as { key, caseId, question, verdict, at } (key)}
      <li>
        <button onclick={() => reopen(caseId)}>
          {question}
          <span class="caption">{VERDICTS[verdict]} · {timeOf(at)}</span>
        </button>
      </li>
    {/each}
  </ul>
  {#if recent.value}
    <p class="caption">
      {recent.value.length > 0
        ? 'Open a case to change your review of it.'
        : 'You have reviewed nothing yet.'}
    </p>
  {/if}
</Dialog>

<style>
  button {
    display: grid;
    width: 100%;
    padding: 0;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
  }

  button:hover {
    color: var(--accent);
  }
</style>
