<script lang="ts">
  import { OPEN_STATES, type QueueFilter, type SourcesReply } from '../../../core/review/api.ts';
  import { request } from '../../api.ts';
  import Alert from '../../controls/Alert.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import { Remote } from '../../controls/remote.svelte.ts';
  import { SHAPE_NAMES, STATES } from '../words.ts';
  import type { Desk } from './desk.svelte.ts';
  import { filterUrl } from './filter.ts';

  const { desk, onclose }: { desk: Desk; onclose: () => void } = $props();

  const sources = new Remote(request<SourcesReply>('/api/review/sources'));
  const fields: { part: keyof QueueFilter; label: string; choices: string[][] }[] = $derived([
    { part: 'source', label: 'Source', choices: (sources.value ?? []).map(({ name }) => [name, name]) },
    { part: 'shape', label: 'Shape', choices: Object.entries(SHAPE_NAMES) },
    { part: 'state', label: 'State', choices: OPEN_STATES.map((state) => [state, STATES[state].name]) },
  ]);

  function change(part: keyof QueueFilter, value: string) {
    desk.setFilter({ ...desk.filter, [part]: value || undefined });
    history.replaceState(null, '', filterUrl(desk.filter));
  }
</script>

<Dialog title="Choose your cases" {onclose}>
  <p class="caption">
    Reported answers come first, then cases where the model disagrees, then its least confident.
  </p>
  {#each fields as { part, label, choices } (part)}
    <label class="caption">
      {label}
      <select class="field" bind:value={() => desk.filter[part] ?? '', (value) => change(part, value)}>
        <option value="">Any</option>
        {#each choices as [value, name] (value)}<option {value}>{name}</option>{/each}
      </select>
    </label>
  {/each}
  <Alert text={sources.error} />
</Dialog>

<style>
  label {
    display: grid;
    grid-template-columns: 4rem minmax(0, 1fr);
    align-items: center;
  }
</style>
