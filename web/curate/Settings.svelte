<script lang="ts">
  import type { Settings } from '../../core/review/api.ts';
  import { may } from '../account/account.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';

  const PATH = '/api/curate/settings';

  const settings = new Remote(request<Settings>(PATH));
  const saving = new Remote();
  let reviewsNeeded = $derived(settings.value?.reviewsNeeded);
  let saved = $state(false);

  async function save(event: Event) {
    event.preventDefault();
    saved = await saving.run(request(PATH, { method: 'PUT', body: { reviewsNeeded } }));
  }
</script>

{#if settings.value}
  <form class="stack narrow" onsubmit={save} oninput={() => (saved = false)}>
    <label class="cluster">
      Agreeing reviews that decide a case
      <input
        class="field"
        type="number"
        min="1"
        max="5"
        required
        disabled={!may('admin')}
        bind:value={reviewsNeeded}
      />
    </label>
    <p class="cluster caption">
      {#if may('admin')}<button class="button primary">Save</button>{:else}Only an admin can change this.{/if}
      <span role="status">{saved ? 'Saved.' : ''}</span>
    </p>
  </form>
{/if}
<Alert text={settings.error || saving.error} />
