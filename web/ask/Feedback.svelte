<script lang="ts">
  import { TURNSTILE_HEADER } from '../../core/accounts/api.ts';
  import type { Reply } from '../../core/reply.ts';
  import type { FeedbackRequest } from '../../core/review/api.ts';
  import { account } from '../account/account.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import Dialog from '../controls/Dialog.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import { asker } from './asker.svelte.ts';
  import { turnstileToken } from './turnstile.ts';

  const { reply }: { reply: Reply } = $props();

  const sending = new Remote();
  let verdict = $state<FeedbackRequest['verdict']>();
  let sent = $state(false);
  let challenge = $state<HTMLElement>();

  async function send(body: FeedbackRequest) {
    const siteKey = account.value?.turnstileSiteKey;
    const headers = siteKey ? { [TURNSTILE_HEADER]: await turnstileToken(siteKey, challenge!) } : undefined;
    await request('/api/feedback', { body, headers });
    [sent, verdict] = [true, undefined];
  }
</script>

<div class="cluster feedback" aria-live="polite">
  {#if sent}
    <p class="caption">Thank you. The question now waits for <a href="/review">review</a>.</p>
  {:else}
    {#if reply.status !== 'unsure'}
      <button class="button" onclick={() => (verdict = 'right')}>This is right</button>
    {/if}
    <button class="button" onclick={() => (verdict = 'wrong')}>This is wrong</button>
  {/if}
</div>

{#if verdict}
  {const body = $derived({
    question: reply.question,
    verdict,
    pick: asker.inquiry?.pick,
    pin: asker.inquiry?.pin,
  })}
  <Dialog title="Send this question for review?" onclose={() => (verdict = undefined)}>
    <p class="panel">{reply.question}</p>
    <p>
      It may become public data: once volunteers have reviewed it, anyone can download it. Do not send a
      question that holds anything private.
    </p>
    <div bind:this={challenge}></div>
    <Alert text={sending.error} />
    <p>
      <button
        class="button primary"
        data-first
        disabled={sending.busy}
        onclick={() => sending.run(send(body))}
      >
        Send as {verdict}
      </button>
    </p>
  </Dialog>
{/if}

<style>
  .feedback {
    margin-top: 1.5rem;
  }
</style>
