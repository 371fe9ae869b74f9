<script lang="ts">
  import { EXAMPLES } from '../examples.ts';
  import { inquiryUrl } from '../links.ts';
  import PageLink from './PageLink.svelte';
</script>

<nav aria-label="Example questions">
  <ul>
    {#each EXAMPLES as { kind, question } (question)}
      <li>
        <PageLink href={inquiryUrl({ question })}>
          <span class="example"><span class="eyebrow">{kind}</span> {question}</span>
        </PageLink>
      </li>
    {/each}
  </ul>
</nav>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    column-gap: 2.5rem;
    margin-top: 2.5rem;
  }

  li {
    border-top: 1px solid var(--rule);
  }

  .example {
    display: grid;
    gap: 0.15rem;
    padding-block: 0.8rem 0.6rem;
  }
</style>
