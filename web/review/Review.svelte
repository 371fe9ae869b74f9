<script lang="ts">
  import SignedIn from '../account/SignedIn.svelte';
  import Masthead from '../Masthead.svelte';
  import DeskView from './desk/DeskView.svelte';
  import { pressShortcut } from './keys.svelte.ts';
</script>

<svelte:window onkeydown={pressShortcut} />

<Masthead />

<main class="wide">
  <SignedIn role="reviewer">
    {#snippet children(user)}<DeskView userId={user.id} />{/snippet}
  </SignedIn>
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    padding-bottom: 0;
  }
</style>
