<script lang="ts">
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import { inputsOf, type Route } from './openapi.ts';
  import { commandOf, run, trialOf } from './trial.ts';

  const { route }: { route: Route } = $props();

  const inputs = $derived(inputsOf(route));
  const typed = $state<Record<string, string>>({});
  const values = $derived(
    Object.fromEntries(inputs.map(({ name, examples }) => [name, typed[name] ?? examples?.[0] ?? ''])),
  );
  const trial = $derived(trialOf(route, values));
  const reply = new Remote<Awaited<ReturnType<typeof run>>>();

  function onsubmit(event: Event) {
    event.preventDefault();
    void reply.run(run(trial));
  }
</script>

<form class="panel stack" aria-label="Try: {route.summary}" {onsubmit}>
  <p class="cluster">
    {#each inputs as { name, type, examples } (name)}
      <label class={['caption', { long: examples }]}>
        {name}
        {#if type === 'boolean'}
          <select class="field" bind:value={() => values[name]!, (value) => (typed[name] = value)}>
            <option value="">default</option>
            <option>true</option>
            <option>false</option>
          </select>
        {:else}
          <input class="field" size="8" bind:value={() => values[name]!, (value) => (typed[name] = value)} />
        {/if}
      </label>
    {/each}
    <button class="button primary" disabled={reply.busy}>Send</button>
  </p>
  <pre><code>{commandOf(trial)}</code></pre>
  <Alert text={reply.error} />
  {#if reply.value && !reply.error}
    <p class="eyebrow" role="status">Status {reply.value.status}</p>
    <!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls) -->
    <pre class="reply" tabindex="0"><code>{reply.value.text}</code></pre>
  {/if}
</form>

<style>
  .cluster {
    align-items: end;
  }

  label {
    display: grid;
  }

  .long {
    flex: 1 1 15rem;
  }

  pre {
    color: var(--muted);
    line-height: 1;
    white-space: pre-wrap;
  }

  .reply {
    max-height: 24rem;
    overflow-y: auto;
    color: var(--ink);
  }
</style>
