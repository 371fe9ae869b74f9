<script lang="ts">
  import { typeOf, type Schema } from './openapi.ts';

  const { schema }: { schema: Schema } = $props();
  const { text, link } = $derived(typeOf(schema));
</script>

{#if link}<a href="#{link}">{text}</a>{:else}{text}{/if}
