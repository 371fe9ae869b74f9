<script lang="ts">
  import type { Snippet } from 'svelte';
  import { account, may } from './account/account.ts';
  import { PAGES } from './page.ts';

  /** The ask page has its own link home, which does not reload it. */
  const { children }: { children?: Snippet } = $props();

  const links = $derived([
    ...PAGES.filter(({ role }) => !role || may(role)),
    ...(account.value?.mode === 'deployed'
      ? [{ path: '/account', name: account.value.user ? 'Account' : 'Sign in' }]
      : []),
  ]);
</script>

<header>
  <strong>
    {#if children}{@render children()}{:else}<a href="/">Quiddity</a>{/if}
  </strong>
  <p><abbr title="noun">n.</abbr> what a thing is</p>
  <nav aria-label="Pages">
    {#each links as { path, name } (path)}
      <a class="tab" href={path} aria-current={path === location.pathname ? 'page' : undefined}>{name}</a>
    {/each}
  </nav>
</header>

<style>
  header {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.75rem;
    align-items: baseline;
    padding-block: clamp(0.75rem, 3vw, 1.5rem) clamp(0.5rem, 2vw, 1rem);
  }

  strong {
    font-size: 1.6rem;
    font-weight: 600;
    letter-spacing: -0.015em;
  }

  strong a {
    text-decoration: none;
  }

  p {
    color: var(--muted);
    font-size: 1.0625rem;
  }

  abbr {
    color: var(--accent);
    text-decoration: none;
  }

  nav {
    display: flex;
    flex-wrap: wrap;
    gap: 0 clamp(0.7rem, 3vw, 1.5rem);
    margin-left: auto;
  }

  @media (max-width: 40rem) {
    p {
      display: none;
    }
  }
</style>
