<script lang="ts">
  import Fields from './Fields.svelte';
  import { inputsOf, type Route } from './openapi.ts';
  import Prose from './Prose.svelte';
  import Trial from './Trial.svelte';
  import TypeName from './TypeName.svelte';

  const { route }: { route: Route } = $props();
  const inputs = $derived(inputsOf(route));
</script>

<section class="stack" id={route.operationId} aria-label={route.summary}>
  <h2 class="statement">{route.summary}</h2>
  <p>
    <span class="badge" data-tone={route.method === 'GET' ? 'blue' : 'green'}>{route.method}</span>
    <code>{route.path}</code>
  </p>
  <p><Prose text={route.description} /></p>
  {#if inputs.length > 0}<Fields fields={inputs} />{/if}
  {#if 'application/json' in route.responses[200]!.content}<Trial {route} />{/if}
  <ul class="caption" aria-label="Replies">
    {#each Object.entries(route.responses) as [status, { description, content }] (status)}
      {const schema = $derived(Object.values(content)[0]?.schema)}
      <li>
        <b>{status}</b>
        <Prose text={description} />
        {#if status === '200' && schema}<TypeName {schema} />{/if}
      </li>
    {/each}
  </ul>
</section>
