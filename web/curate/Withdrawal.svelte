<script lang="ts">
  import type { Withdrawal } from '../../core/export/api.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';

  const { id }: { id: number } = $props();

  const withdrawal = new Remote<Withdrawal>();
  const call = (body?: Withdrawal) =>
    withdrawal.run(request(`/api/exports/cases/${id}`, body && { method: 'PUT', body }));
  void call();
</script>

{#if withdrawal.value}
  {const { withdrawn } = $derived(withdrawal.value)}
  <p class="cluster caption">
    <button class="button" onclick={() => call({ withdrawn: !withdrawn })}>
      {withdrawn ? 'Return to the dataset' : 'Withdraw from the dataset'}
    </button>
    <span role="status">
      {#if withdrawn}
        Withdrawn from later versions. <a href="/datasets">Earlier ones</a> hold it until you withdraw them.
      {/if}
    </span>
  </p>
{/if}
<Alert text={withdrawal.error} />
