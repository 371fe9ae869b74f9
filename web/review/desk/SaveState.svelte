<script lang="ts">
  import { counted } from '../words.ts';
  import type { Desk } from './desk.svelte.ts';

  const { desk }: { desk: Desk } = $props();

  const { waiting, refused, obstacle } = $derived(desk.outbox);
  const isSignedOut = $derived(obstacle === 401 || obstacle === 403);
  const [text, tone] = $derived.by(() => {
    const kept = `${counted(waiting.length, 'change')} kept in this browser`;
    if (obstacle) return [isSignedOut ? `Signed out: ${kept}` : `Not sent yet: ${kept}`, 'rust'];
    if (waiting.length > 0) return ['Saving…', 'ochre'];
    if (refused.length > 0) return [`${counted(refused.length, 'change')} not saved`, 'rust'];
    return desk.current?.editor.canUndo ? ['Draft kept in this browser', 'ochre'] : ['All saved', 'green'];
  });
</script>

<p class="caption" role="status" aria-label="Save state" data-tone={tone}>
  {text}
  {#if isSignedOut}<a href="/review">Sign in again</a>{/if}
</p>

<style>
  p::before {
    content: '';
    display: inline-block;
    width: 0.5rem;
    height: 0.5rem;
    margin-right: 0.4rem;
    border-radius: 50%;
    background: var(--tone);
  }
</style>
