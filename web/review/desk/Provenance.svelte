<script lang="ts">
  import Confidence from '../../working/Confidence.svelte';
  import { REASONS, STATES } from '../words.ts';
  import type { Sitting } from './desk.svelte.ts';

  const { task, editor }: Sitting = $props();

  const { origin, model, mine, reported, source } = $derived(task);
  const isOwn = $derived(editor.canUndo || mine?.verdict === 'accept');
</script>

<p class="cluster caption" role="group" aria-label="Where this case comes from">
  {#if isOwn}
    <span class="badge" data-tone={STATES.reviewing.tone}>
      {editor.canUndo ? 'Edited' : 'Annotated'} by you
    </span>
  {:else}
    <span class="badge" data-tone={STATES[origin].tone}>{STATES[origin].name}, not checked</span>
  {/if}
  {#if mine?.verdict === 'reject'}<span class="badge">You rejected it: {REASONS[mine.reason]}</span>{/if}
  {#if reported}<span class="badge" data-tone="rust">Reported as {reported}</span>{/if}
  <span>from {source}</span>
  {#if model && !isOwn}
    <span>· model {model.version}{model.agrees ? '' : ' reads it otherwise'}</span>
    {#if model.agrees}<Confidence confidence={model.confidence} />{/if}
  {/if}
</p>
