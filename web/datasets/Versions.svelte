<script lang="ts">
  import type { Catalogue } from '../../core/export/api.ts';
  import { counted } from '../review/words.ts';
  import { sizeOf } from './formats.ts';
  import Section from './Section.svelte';

  interface Props {
    catalogue: Catalogue;
    shown?: string | null;
    before: string | null;
  }

  const { catalogue, shown, before }: Props = $props();

  const listed = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .filter(([, count]) => count > 0)
      .map(([name, count]) => `${count.toLocaleString('en')} ${name}`)
      .join(', ');

  const linkTo = (version: string): string =>
    `?${new URLSearchParams({ version, ...(before && { before }) })}`;
</script>

<Section title="Versions">
  <ul class="ruled">
    {#each catalogue.versions as { version, cases, splits, changes, bytes, withdrawn } (version)}
      <li>
        <span>
          {#if withdrawn}
            <s>{version}</s> <span class="badge" data-tone="grey">Withdrawn</span>
          {:else}
            <a href={linkTo(version)} aria-current={version === shown ? 'true' : undefined}>{version}</a>
            {#if version === catalogue.latest}<span class="badge" data-tone="green">Latest</span>{/if}
          {/if}
        </span>
        {#if !withdrawn}
          <span class="caption">{counted(cases, 'case')}: {listed(splits) || 'none'}</span>
          <span class="caption">{listed(changes) || 'New formats'}</span>
          <span class="caption">{sizeOf(bytes)}</span>
        {/if}
      </li>
    {/each}
  </ul>
  {#if catalogue.next}<p><a class="button" href="?before={catalogue.next}">Older versions</a></p>{/if}
</Section>

<style>
  li {
    display: grid;
    grid-template-columns: 14rem 3fr 2fr auto;
    gap: 0 1rem;
    align-items: baseline;
  }

  [aria-current] {
    font-weight: 600;
    text-decoration: none;
  }

  @media (max-width: 48rem) {
    li {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
