<script lang="ts">
  import Alert from '../../controls/Alert.svelte';
  import { Remote } from '../../controls/remote.svelte.ts';
  import type { Desk } from './desk.svelte.ts';
  import type { Letter } from './outbox.svelte.ts';

  const { desk }: { desk: Desk } = $props();

  const opening = new Remote();

  async function reopen(letter: Letter) {
    const { editor } = await desk.reopen(letter.caseId);
    if ('annotation' in letter.body) editor.resume(letter.body);
    desk.outbox.remove(letter);
  }
</script>

{#each desk.outbox.refused as letter (letter.route + letter.body.key)}
  <p class="cluster note alert" role="alert">
    Your work on “{letter.question}” was not saved. {letter.refusal}
    <button class="button" onclick={() => opening.run(reopen(letter))}>Open it again</button>
    <button class="button" onclick={() => desk.outbox.remove(letter)}>Discard it</button>
  </p>
{/each}
<Alert text={opening.error} />
