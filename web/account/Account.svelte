<script lang="ts">
  import { AGREEMENT_TEXT } from '../../core/accounts/api.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import Confirm from '../controls/Confirm.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import Masthead from '../Masthead.svelte';
  import { forgetUser } from '../review/desk/stored.ts';
  import { account } from './account.ts';
  import SignIn from './SignIn.svelte';

  const user = $derived(account.value?.user);
  const leaving = new Remote();

  async function signOut() {
    await request('/api/account/sign-out', { method: 'POST' });
    location.assign('/account');
  }

  async function deleteAccount(id: string) {
    await request('/api/account', { method: 'DELETE' });
    forgetUser(id);
    location.assign('/account');
  }
</script>

<Masthead />

<main>
  {#if user}
    <section class="stack narrow">
      <h1 class="title">{user.name}</h1>
      <p><span class="badge">{user.role}</span></p>
      {#if account.value?.mode === 'local'}
        <p>This copy of Quiddity runs on your own computer, so it needs no sign-in.</p>
      {:else}
        {#if user.agreed}<p>You agreed: “{AGREEMENT_TEXT}”</p>{/if}
        <div class="cluster">
          <button class="button" onclick={() => leaving.run(signOut())}>Sign out</button>
          <Confirm
            label="Delete my account"
            warning="Your name and your sign-in are removed. Your corrections stay, with no name on them, and are yours again if you ever sign in with the same account."
            action={() => deleteAccount(user.id)}
          />
        </div>
      {/if}
    </section>
  {:else if account.value}
    <SignIn />
  {/if}
  <Alert text={account.error || leaving.error} />
</main>

<style>
  section {
    margin-top: 7vh;
  }
</style>
