<script lang="ts">
  import Alert from './Alert.svelte';
  import Dialog from './Dialog.svelte';
  import { Remote } from './remote.svelte.ts';

  /** A button for what cannot be taken back. */
  const { label, warning, action }: { label: string; warning: string; action: () => Promise<void> } =
    $props();

  const attempt = new Remote();
  let asking = $state(false);

  async function confirm() {
    if (await attempt.run(action())) asking = false;
  }
</script>

<button class="button" onclick={() => (asking = true)}>{label}</button>
{#if asking}
  <Dialog title="{label}?" onclose={() => (asking = false)}>
    <p>{warning}</p>
    <Alert text={attempt.error} />
    <p><button class="button primary" disabled={attempt.busy} onclick={confirm}>{label}</button></p>
  </Dialog>
{/if}
