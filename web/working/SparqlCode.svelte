<script lang="ts">
  import type { FilledSlot } from '../../core/reply.ts';
  import { toneOf } from '../slots.ts';
  import { highlight } from './highlight.ts';

  const { sparql, slots }: { sparql: string; slots: FilledSlot[] } = $props();

  function toneOfTerm(term: string) {
    const value = term.replace(/^wd:|^["']|["']$/g, '');
    return toneOf(slots.find((slot) => slot.value === value)?.slot, slots);
  }
</script>

<code class="panel">
  {#each highlight(sparql) as { depth, tokens }, lineIndex (lineIndex)}
    <span class="line" style:--depth={depth}>
      {#each tokens as { kind, text }, index (index)}
        <span class={kind} data-tone={toneOfTerm(text)}>{text}</span>
      {/each}
    </span>
  {/each}
</code>

<style>
  code,
  .line {
    display: block;
  }

  .line {
    padding-left: calc(var(--depth) * 2ch + 2ch);
    text-indent: -2ch;
    white-space: pre-wrap;
  }

  .punctuation {
    color: var(--muted);
  }

  .line:has(.prologue) {
    overflow: hidden;
    color: var(--muted);
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .keyword {
    font-weight: 700;
  }

  .variable {
    color: var(--accent);
  }

  [data-tone] {
    padding: 0.15em 0.25em;
    border-radius: 0.25em;
    background: var(--wash);
    color: var(--tone);
  }
</style>
