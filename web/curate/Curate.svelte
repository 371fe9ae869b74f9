<script lang="ts">
  import { may } from '../account/account.ts';
  import SignedIn from '../account/SignedIn.svelte';
  import Masthead from '../Masthead.svelte';
  import { pressShortcut } from '../review/keys.svelte.ts';
  import CaseList from './CaseList.svelte';
  import CaseView from './CaseView.svelte';
  import Keys from './Keys.svelte';
  import Reviewers from './Reviewers.svelte';
  import Roles from './Roles.svelte';
  import Settings from './Settings.svelte';
  import Upload from './Upload.svelte';

  const VIEWS = [
    { id: 'cases', name: 'Cases', View: CaseList },
    { id: 'upload', name: 'Upload', View: Upload },
    { id: 'reviewers', name: 'Reviewers', View: Reviewers },
    { id: 'roles', name: 'Roles', View: Roles, forAdmins: true },
    { id: 'keys', name: 'API keys', View: Keys, forAdmins: true },
    { id: 'settings', name: 'Settings', View: Settings },
  ];

  let hash = $state(location.hash);
  const views = $derived(VIEWS.filter(({ forAdmins }) => !forAdmins || may('admin')));
  const view = $derived(views.find(({ id }) => hash === `#${id}`) ?? views[0]!);
  const caseId = $derived(/^#case-(\d+)$/.exec(hash)?.[1]);
</script>

<svelte:window onhashchange={() => (hash = location.hash)} onkeydown={pressShortcut} />

<Masthead />

<main class="wide stack sections">
  <SignedIn role="curator">
    <div class="stack">
      <h1 class="title">Curate</h1>
      <nav class="cluster" aria-label="Curation">
        {#each views as { id, name } (id)}
          <a class="tab" href="#{id}" aria-current={id === view.id ? 'true' : undefined}>{name}</a>
        {/each}
      </nav>
    </div>
    {#if caseId}
      {#key caseId}<CaseView id={Number(caseId)} />{/key}
    {:else}
      <view.View />
    {/if}
  </SignedIn>
</main>

<style>
  nav {
    gap: 0 clamp(0.8rem, 3vw, 1.5rem);
    border-bottom: 1px solid var(--rule);
  }
</style>
