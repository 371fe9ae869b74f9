<script lang="ts">
  import type { Preview } from '../../../core/review/api.ts';
  import type { Remote } from '../../controls/remote.svelte.ts';

  /** Keeps the answer in sight on a narrow screen, and announces it on any. */
  const { preview }: { preview: Remote<Preview | undefined> } = $props();

  const shown = $derived(preview.busy || preview.error ? undefined : preview.value);
</script>

<div class="panel" role="status">
  <p><span class="eyebrow">Answer</span> {shown?.answer?.text ?? (preview.busy ? '…' : 'None yet')}</p>
  <p class="caption">{shown?.reading}</p>
</div>

<style>
  div {
    position: sticky;
    top: 0;
    z-index: 1;
    padding-block: 0.5rem 0.4rem;
  }

  p {
    display: -webkit-box;
    min-height: 1lh;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  @media (min-width: 56rem) {
    div {
      position: absolute;
      width: 0;
      clip-path: inset(50%);
    }
  }
</style>
