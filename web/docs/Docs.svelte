<script lang="ts">
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import Masthead from '../Masthead.svelte';
  import Fields from './Fields.svelte';
  import { fieldsOf, routesOf, type Document } from './openapi.ts';
  import RouteView from './RouteView.svelte';

  const api = new Remote(request<Document>('/api/openapi.json'));

  // The browser looked for the anchor before there was one.
  $effect(() => {
    if (api.value) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  });
</script>

<Masthead />

<main class="stack sections">
  <div class="stack">
    <h1 class="title">The API</h1>
    <p>
      No account is needed. An API key, sent as <code>Authorization: Bearer KEY</code>, has a higher rate
      limit. Every error is a <a href="#Problem">Problem</a>. This page shows the
      <a href="/api/openapi.json">OpenAPI document</a>.
    </p>
  </div>
  <Alert text={api.error} />
  {#if api.value}
    {const routes = $derived(routesOf(api.value))}
    <nav class="cluster" aria-label="Routes">
      {#each routes as { operationId, summary } (operationId)}
        <a class="button" href="#{operationId}">{summary}</a>
      {/each}
      <a class="button" href="#mcp">Connect an assistant</a>
    </nav>
    {#each routes as route (route.operationId)}<RouteView {route} />{/each}
    <section class="stack" id="mcp" aria-label="Connect an assistant">
      <h2 class="statement">Connect an assistant</h2>
      <p>
        Give <code>{location.origin}/mcp</code> to a client of the Model Context Protocol, as a Streamable
        HTTP server. Its one tool, <code>ask</code>, takes the fields of <a href="#ask">a question</a>.
      </p>
    </section>
    {#each Object.entries(api.value.components.schemas) as [name, schema] (name)}
      <section class="stack" id={name} aria-label={name}>
        <h2 class="statement">{name}</h2>
        {#if schema.description}<p>{schema.description}</p>{/if}
        <Fields fields={fieldsOf(schema)} />
      </section>
    {/each}
  {/if}
</main>

<style>
  main {
    gap: 2.75rem;
  }

  h1 {
    margin-top: 1rem;
  }

  nav {
    margin-top: -1.5rem;
  }
</style>
