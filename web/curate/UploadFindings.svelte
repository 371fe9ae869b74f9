<script lang="ts">
  import type { UploadReport } from '../../core/review/upload.ts';
  import { counted } from '../review/words.ts';

  const PAGE = 100;
  const TONES = { dropped: 'rust', repaired: 'blue', merged: 'grey' };

  const { report }: { report: UploadReport } = $props();

  const dropped = $derived(report.findings.filter(({ action }) => action === 'dropped'));
  const findings = $derived([...dropped, ...report.findings.filter(({ action }) => action !== 'dropped')]);
  let shown = $state(PAGE);
</script>

<section class="stack" aria-label="Report">
  <p class="statement" role="status">
    {counted(report.added, 'case')} added, {report.known.toLocaleString('en')} there already, {counted(
      dropped.length,
      'row',
    )} dropped.
  </p>
  <ul class="ruled caption">
    {#each findings.slice(0, shown) as { source, position, question, action, reason, detail }, index (index)}
      <li>
        <span class="badge" data-tone={TONES[action]}>{action}</span>
        {source}, {position}: {reason.replaceAll('-', ' ')}{detail && ` (${detail})`}
        {#if question}<q>{question}</q>{/if}
      </li>
    {/each}
  </ul>
  {#if findings.length > shown}
    <p>
      <button class="button" onclick={() => (shown += PAGE)}>
        Show more of {findings.length.toLocaleString('en')}
      </button>
    </p>
  {/if}
</section>

<style>
  q {
    color: var(--ink);
  }
</style>
