<script lang="ts">
  import type { Cell } from '../../core/reply.ts';
  import Value from './Value.svelte';

  const { columns, rows }: { columns: string[]; rows: Cell[][] } = $props();

  const isNumeric = $derived(columns.map((_, index) => rows.every((row) => row[index]?.type === 'number')));
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (a keyboard must be able to scroll a wide table) -->
<div role="group" aria-label="Table of answers" tabindex="0">
  <table>
    <thead>
      <tr>
        {#each columns as column, index (index)}
          <th scope="col" class={['caption', { numeric: isNumeric[index] }]}>{column}</th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each rows as row, rowIndex (rowIndex)}
        <tr>
          {#each row as cell, index (index)}
            <td class={{ numeric: isNumeric[index] }}><Value {cell} /></td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }

  table {
    width: 100%;
    border-collapse: collapse;
    font-size: clamp(1.0625rem, 3vw, 1.3rem);
    overflow-wrap: normal;
  }

  th,
  td {
    padding: 0.55rem 0 0.55rem 1rem;
    border-bottom: 1px solid var(--rule);
    text-align: left;
    vertical-align: baseline;
  }

  th {
    border-color: var(--line);
  }

  tr > :first-child {
    padding-left: 0;
  }

  .numeric {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
