<script lang="ts">
  import type { Catalogue, Run, RunStarted } from '../../core/export/api.ts';
  import { may } from '../account/account.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';

  const { catalogue, onstart }: { catalogue: Catalogue; onstart: () => Promise<void> } = $props();

  const started = new Remote<RunStarted>();
  const ended = new Remote<Run | undefined>();
  const endedId = $derived(catalogue.running || started.busy ? undefined : started.value?.id);

  $effect(
    () => void ended.run(endedId ? request(`/api/exports/runs/${endedId}`) : Promise.resolve(undefined)),
  );

  async function start(): Promise<RunStarted> {
    const run = await request<RunStarted>('/api/exports', { method: 'POST' });
    await onstart();
    return run;
  }

  function outcomeOf({ status, version, error }: Run): string {
    if (status === 'published') return `Version ${version} is ready.`;
    if (status !== 'unchanged') return error ?? '';
    return version
      ? `No case has changed since ${version}.`
      : 'There is nothing to export. Import a question set with its licence, or accept cases.';
  }
</script>

<p class="cluster caption">
  {#if may('admin')}
    {const isBusy = $derived(started.busy || catalogue.running !== null)}
    <button class="button primary" aria-disabled={isBusy} onclick={() => isBusy || started.run(start())}>
      Export now
    </button>
  {/if}
  <span role="status">
    {#if catalogue.running}Exporting: {catalogue.running}…{:else if ended.value}{outcomeOf(ended.value)}{/if}
  </span>
</p>
<Alert text={catalogue.failure && `${catalogue.failure} The versions here are whole.`} />
<Alert text={started.error || ended.error} />
