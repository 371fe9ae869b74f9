<script lang="ts">
  import type { Field } from './openapi.ts';
  import Prose from './Prose.svelte';
  import TypeName from './TypeName.svelte';

  const { fields }: { fields: Field[] } = $props();
</script>

<ul class="ruled">
  {#each fields as field (field.name)}
    <li>
      <p>
        <code><b>{field.name}</b></code>
        <span class="caption"><TypeName schema={field} />{field.isRequired ? '' : ', optional'}</span>
      </p>
      <p class="meaning">
        <Prose text={field.description} />
        {#if field.maxLength}At most {field.maxLength} characters.{/if}
        {#if field.default !== undefined}The default is <code>{field.default}</code>.{/if}
      </p>
    </li>
  {/each}
</ul>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
    gap: 0 1.5rem;
    align-items: baseline;
  }

  .meaning {
    font-size: 1.0625rem;
  }

  @media (max-width: 40rem) {
    li {
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
