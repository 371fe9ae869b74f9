<script lang="ts">
  import type { ReadingsReply } from '../../../core/review/api.ts';
  import { draftOf } from '../../../core/review/rows/annotated.ts';
  import { rowsKey } from '../../../core/review/rows/spelling.ts';
  import Alert from '../../controls/Alert.svelte';
  import { Remote } from '../../controls/remote.svelte.ts';
  import Confidence from '../../working/Confidence.svelte';
  import { entries, fetchReadings } from '../lookups.ts';
  import { filledSlots, withSlotsInWords } from '../words.ts';
  import type { Editor } from './editor.svelte.ts';

  const SHOWN = 5;

  const { editor }: { editor: Editor } = $props();

  const reply = new Remote<ReadingsReply>();
  const question = $derived(editor.draft.question);
  const readings = $derived(
    (reply.busy ? [] : (reply.value?.readings ?? []).slice(0, SHOWN)).map((each) => ({
      ...each,
      key: rowsKey(draftOf(each.annotation)),
    })),
  );
  const shown = $derived(rowsKey(editor.draft));
  const current = $derived(readings.findIndex(({ key }) => key === shown));

  $effect(() => void reply.run(fetchReadings(question)));

  let lastTried = -1;

  function use(index: number) {
    lastTried = index;
    editor.change(draftOf(readings[index]!.annotation));
  }

  export const hasOther = () => readings.some(({ key }) => key !== shown);

  /** Starts from the likeliest, even when the case began as a less likely one. */
  export function useNext() {
    const others = readings.flatMap(({ key }, index) => (key === shown ? [] : index));
    use(others.find((index) => index > lastTried) ?? others[0]!);
  }
</script>

<section class="stack" aria-label="The model’s readings">
  <h2 class="eyebrow">The model’s readings</h2>
  <ul>
    {#each readings as { annotation, reading, confidence }, index (index)}
      {const isNamesake = $derived(readings.some((other, at) => at !== index && other.reading === reading))}
      {const slots = $derived(filledSlots(annotation, entries))}
      <li>
        <button aria-pressed={index === current} onclick={() => use(index)}>
          <span>
            {withSlotsInWords(reading, slots)}
            {#if isNamesake}
              <span class="caption">
                ({slots.flatMap((slot) => slot.description ?? []).join('; ')})
              </span>
            {/if}
          </span>
          <Confidence {confidence} />
        </button>
      </li>
    {:else}
      <li class="caption">{reply.busy ? 'Reading…' : 'None.'}</li>
    {/each}
  </ul>
  <Alert text={reply.error} />
</section>

<style>
  section {
    gap: 0.35rem;
  }

  button {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.75rem;
    align-items: center;
    justify-content: space-between;
    width: 100%;
    padding: 0.45rem 0.6rem;
    border: 1px solid transparent;
    border-radius: 0.4rem;
    background: none;
    color: inherit;
    font: 1rem / 1.3 var(--serif);
    text-align: left;
  }

  button:hover,
  [aria-pressed='true'] {
    border-color: var(--line);
    background: var(--card);
  }
</style>
