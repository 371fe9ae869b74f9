<script lang="ts">
  import { PROVIDER_NAMES, signInFailure } from '../../core/accounts/api.ts';
  import type { Provider, SignIn, SignInStarted } from '../../core/accounts/api.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import { account } from './account.ts';

  const failure = new URLSearchParams(location.search).get('error');
  const attempt = new Remote();

  async function signIn(provider: Provider) {
    const body: SignIn = { provider, returnTo: location.pathname };
    location.assign((await request<SignInStarted>('/api/account/sign-in', { body })).url);
  }
</script>

<section class="stack narrow">
  <h1 class="title">Sign in to review</h1>
  <p>
    Volunteers check how Quiddity read a question, and their corrections train the next model. You need no
    SPARQL.
  </p>
  <p class="cluster">
    {#each account.value?.providers ?? [] as provider (provider)}
      <button class="button primary" onclick={() => attempt.run(signIn(provider))}>
        Sign in with {PROVIDER_NAMES[provider]}
      </button>
    {/each}
  </p>
  <Alert text={attempt.error || account.value?.signInProblem || (failure && signInFailure(failure))} />
  <p class="caption">Your user name is shown among the contributors.</p>
</section>

<style>
  section {
    margin-top: 7vh;
  }
</style>
