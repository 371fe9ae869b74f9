<script lang="ts">
  import { MAX_KEY_NAME_LENGTH } from '../../core/accounts/keys.ts';
  import type { IssuedKey, KeyScope, ListedKey, NewKey } from '../../core/accounts/keys.ts';
  import { account } from '../account/account.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import Confirm from '../controls/Confirm.svelte';
  import { Remote } from '../controls/remote.svelte.ts';

  const SCOPE_NAMES: Record<KeyScope, string> = { ask: 'Asking', datasets: 'Asking and datasets' };

  const fields = $state<NewKey>({ name: '', scope: 'ask' });
  const fetchKeys = () => request<ListedKey[]>('/api/keys');
  const keys = new Remote(fetchKeys());
  const issued = new Remote<IssuedKey>();

  async function issue(event: Event) {
    event.preventDefault();
    if (!(await issued.run(request('/api/keys', { body: fields })))) return;
    fields.name = '';
    await keys.run(fetchKeys());
  }

  async function revoke(id: string) {
    await request(`/api/keys/${id}`, { method: 'DELETE' });
    if (issued.value?.id === id) issued.value = undefined;
    await keys.run(fetchKeys());
  }
</script>

<section class="stack narrow" aria-label="API keys">
  <p>
    A key has a higher rate limit. One for datasets also imports and exports in your name, for as long as you
    are an admin.
  </p>
  {#if account.value?.mode === 'local'}
    <p class="note">This local server has no login and no rate limit, so it ignores keys.</p>
  {/if}
  <form class="cluster" onsubmit={issue}>
    <input
      class="field"
      aria-label="Name"
      placeholder="Whom it is for"
      required
      maxlength={MAX_KEY_NAME_LENGTH}
      bind:value={fields.name}
    />
    <select class="field" aria-label="Use" bind:value={fields.scope}>
      {#each Object.entries(SCOPE_NAMES) as [value, name] (value)}<option {value}>{name}</option>{/each}
    </select>
    <button class="button primary" disabled={issued.busy}>Issue a key</button>
  </form>
  <Alert text={keys.error || issued.error} />
  <div role="status">
    {#if issued.value}
      <p class="panel">
        <span class="caption">Copy the key for {issued.value.name} now. It is not shown again.</span><br />
        <code class="secret">{issued.value.key}</code>
      </p>
    {/if}
  </div>
  <ul class="ruled">
    {#each keys.value ?? [] as { id, name, scope, issuer, createdAt } (id)}
      <li class="cluster spread">
        <span>
          {name} <code>{id}</code><br />
          <span class="caption">{SCOPE_NAMES[scope]}. Issued by {issuer} on {createdAt.slice(0, 10)}.</span>
        </span>
        <Confirm
          label="Revoke"
          warning="The key for {name} stops working at once."
          action={() => revoke(id)}
        />
      </li>
    {/each}
  </ul>
</section>

<style>
  .secret {
    user-select: all;
  }
</style>
