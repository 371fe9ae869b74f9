<script lang="ts">
  import { downloadPath, MANIFEST, NIGHTLY_HOUR_UTC } from '../../core/export/api.ts';
  import type { Catalogue, Manifest } from '../../core/export/api.ts';
  import { may } from '../account/account.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import Confirm from '../controls/Confirm.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import Masthead from '../Masthead.svelte';
  import { counted } from '../review/words.ts';
  import Contents from './Contents.svelte';
  import Downloads from './Downloads.svelte';
  import ExportNow from './ExportNow.svelte';
  import Versions from './Versions.svelte';

  const POLL_MS = 1500;

  const address = new URLSearchParams(location.search);
  const before = address.get('before');
  const catalogue = new Remote<Catalogue>();
  const manifest = new Remote<Manifest | undefined>();
  const shown = $derived(address.get('version') ?? catalogue.value?.latest);

  async function refresh() {
    await catalogue.run(request(`/api/datasets${before ? `?${new URLSearchParams({ before })}` : ''}`));
  }
  void refresh();

  $effect(() => {
    const path = shown && downloadPath(encodeURIComponent(shown), MANIFEST);
    void manifest.run(path ? request(path) : Promise.resolve(undefined));
  });

  $effect(() => {
    if (!catalogue.value?.running) return;
    const timer = setInterval(refresh, POLL_MS);
    return () => clearInterval(timer);
  });

  async function withdraw() {
    await request(`/api/exports/versions/${shown}`, { method: 'DELETE' });
    location.assign('/datasets');
  }
</script>

<Masthead />

<main class="wide stack sections">
  <div class="stack">
    <h1 class="title">
      {#if manifest.value}
        {counted(manifest.value.cases, 'question')} with their queries.
        <span>Version {manifest.value.version}.</span>
      {:else if catalogue.value && !shown}
        There is no version to download yet.
      {:else}
        Datasets
      {/if}
    </h1>
    <p class="narrow">
      What was imported, with the corrections that <a href="/review">reviewers</a> accepted. A new version is
      made at {NIGHTLY_HOUR_UTC}:00 UTC if a case has changed, and never changes afterwards.
    </p>
    {#if catalogue.value}
      <ExportNow catalogue={catalogue.value} onstart={refresh} />
    {/if}
    <Alert text={catalogue.error || manifest.error} />
  </div>

  {#if manifest.value}
    <Downloads manifest={manifest.value} />
    <Contents manifest={manifest.value} />
  {/if}
  {#if catalogue.value?.versions.length}
    <Versions catalogue={catalogue.value} {shown} {before} />
  {/if}
  {#if manifest.value && may('admin')}
    <div>
      <Confirm
        label="Withdraw {manifest.value.version}"
        warning="Its files are deleted for good. Its cases return with the next export, so first withdraw any that must not, on the Curate page."
        action={withdraw}
      />
    </div>
  {/if}
</main>

<style>
  h1 {
    margin-top: 1rem;
  }

  h1 span {
    display: inline-block;
    color: var(--muted);
  }
</style>
