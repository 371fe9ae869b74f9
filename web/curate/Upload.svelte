<script lang="ts">
  import { uploadFiles, type UploadOptions, type UploadReport } from '../../core/review/upload.ts';
  import { request } from '../api.ts';
  import Alert from '../controls/Alert.svelte';
  import { Remote } from '../controls/remote.svelte.ts';
  import UploadFindings from './UploadFindings.svelte';

  const STAGES = {
    cleaning: 'Reading the rows',
    saving: 'Saving the cases',
    predicting: 'The model is reading them',
  };

  const upload = new Remote<UploadReport>();
  let files = $state<FileList>();
  let split = $state<UploadOptions['split']>('train');
  let licence = $state('');
  let progress = $state({ stage: '', done: 0, total: 0 });

  async function send(): Promise<UploadReport> {
    const read = [...(files ?? [])].map(async (file) => ({
      name: file.name,
      bytes: new Uint8Array(await file.arrayBuffer()),
    }));
    return uploadFiles(await Promise.all(read), {
      split,
      licence: licence.trim() || undefined,
      post: (path, body) => request<unknown>(path, { body }),
      onProgress: (stage, done, total) => (progress = { stage: STAGES[stage], done, total }),
    });
  }

  function submit(event: Event) {
    event.preventDefault();
    void upload.run(send());
  }
</script>

<svelte:window onbeforeunload={(event) => upload.busy && event.preventDefault()} />

<form class="stack narrow" onsubmit={submit}>
  <p>
    Add question sets with their queries, or plain questions as text or as CSV with a question column. The
    model guesses the queries that are missing. Uploading a file again changes nothing.
  </p>
  <label class="caption">Files <input class="field" type="file" multiple required bind:files /></label>
  <label class="caption">
    Split
    <select class="field" bind:value={split}>
      <option value="train">Training, unless a row names its own</option>
      <option value="test">Test, unless a row names its own</option>
    </select>
  </label>
  <label class="caption">
    Licence <input class="field" placeholder="Such as CC0-1.0" maxlength="100" bind:value={licence} />
  </label>
  <p class="cluster caption">
    <button class="button primary" disabled={upload.busy}>Upload</button>
    {#if upload.busy}
      <progress aria-label="Upload" value={progress.done} max={progress.total}></progress>
      {progress.stage}
    {/if}
  </p>
  <Alert text={upload.error} />
</form>

{#if upload.value && !upload.busy && !upload.error}<UploadFindings report={upload.value} />{/if}

<style>
  label {
    display: grid;
    grid-template-columns: 4.5rem minmax(0, 1fr);
    align-items: center;
  }

  progress {
    accent-color: var(--accent);
  }
</style>
