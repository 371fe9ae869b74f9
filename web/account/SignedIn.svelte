<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Role, User } from '../../core/accounts/api.ts';
  import Alert from '../controls/Alert.svelte';
  import { account, may } from './account.ts';
  import Agreement from './Agreement.svelte';
  import SignIn from './SignIn.svelte';

  /** Shows its content to a user who has the role and has agreed, and the way there to anyone else. */
  const { role, children }: { role: Role; children: Snippet<[User]> } = $props();

  const user = $derived(account.value?.user);
</script>

{#if !account.value}
  <Alert text={account.error} />
{:else if !user}
  <SignIn />
{:else if !user.agreed}
  <Agreement />
{:else if !may(role)}
  <h1 class="title">This page is for {role}s</h1>
  <p>An admin can give you that role. Meanwhile, you can <a href="/review">review cases</a>.</p>
{:else}
  {@render children(user)}
{/if}
