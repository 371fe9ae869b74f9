<script lang="ts">
  import { REJECT_REASONS, type RejectReason } from '../../core/review/api.ts';
  import Dialog from '../controls/Dialog.svelte';
  import KeyButton from './KeyButton.svelte';
  import { REASONS } from './words.ts';

  const { onreject, onclose }: { onreject: (reason: RejectReason) => void; onclose: () => void } = $props();

  function reject(reason: RejectReason) {
    onreject(reason);
    onclose();
  }
</script>

<Dialog title="Why reject this question?" {onclose}>
  <p class="caption">Reject a question that has no right query. If you are only unsure, skip it.</p>
  {#each REJECT_REASONS as reason, index (reason)}
    <KeyButton class="button cluster spread" key={String(index + 1)} onclick={() => reject(reason)}>
      {REASONS[reason]}
    </KeyButton>
  {/each}
</Dialog>
