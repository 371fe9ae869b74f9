<script lang="ts">
  import { downloadPath, type Manifest } from '../../core/export/api.ts';
  import { formatsOf, sizeOf } from './formats.ts';
  import Section from './Section.svelte';

  const { manifest }: { manifest: Manifest } = $props();
</script>

<Section title="Downloads">
  <ul class="formats">
    {#each formatsOf(manifest) as { name, code, files } (name)}
      <li class="panel stack">
        <h3>{name}</h3>
        <code>{code}</code>
        <ul class="files caption">
          {#each files as { path, bytes } (path)}
            <li>
              <a href={downloadPath(manifest.version, path)} download>{path.split('/').pop()}</a>
              {sizeOf(bytes)}
            </li>
          {/each}
        </ul>
      </li>
    {/each}
  </ul>
</Section>

<style>
  .formats {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: 0.75rem;
  }

  .panel {
    align-content: start;
  }

  code {
    padding: 0.5rem 0.7rem;
    border-radius: 0.4rem;
    background: var(--paper);
    user-select: all;
  }

  .files {
    display: flex;
    flex-wrap: wrap;
    gap: 0.3rem 1rem;
  }

  a {
    color: var(--ink);
  }
</style>
