<script lang="ts">
  /** Of Markdown, the document's descriptions use only code spans. */
  const { text = '' }: { text?: string } = $props();
</script>

{#each text.split('`') as part, at (at)}{#if at % 2}<code>{part}</code>{:else}{part}{/if}{/each}
