<script lang="ts">
  import { AGREEMENT_TEXT, LICENSE_URL, type Agreement } from '../../core/accounts/api.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { account } from './account.ts';

  const body: Agreement = { license: 'CC0-1.0' };
</script>

<section class="stack narrow">
  <h1 class="title">Your work will be open data</h1>
  <p class="panel">{AGREEMENT_TEXT}</p>
  <p class="cluster">
    <button class="button primary" onclick={() => account.run(request('/api/account/agreement', { body }))}>
      I agree
    </button>
    <a class="button" href={LICENSE_URL}>Read CC0 1.0</a>
  </p>
  <Alert text={account.error} />
</section>

<style>
  section {
    margin-top: 7vh;
  }
</style>
