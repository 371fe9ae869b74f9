<script lang="ts">
  const { text }: { text: string | null | undefined } = $props();
</script>

{#if text}<p class="alert" role="alert">{text}</p>{/if}
