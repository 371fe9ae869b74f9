<script lang="ts">
  import Dialog from '../controls/Dialog.svelte';
  import { keys } from './keys.svelte.ts';

  const { onclose }: { onclose: () => void } = $props();

  const EXAMPLES = [
    {
      title: 'It is right',
      question: ['Where was ', 'Marie Curie', ' born?'],
      row: ['Marie Curie', 'place of birth', 'the answer'],
      answer: 'Warsaw',
      advice: 'The name, the row and the answer all fit. Choose Right.',
      key: 'A',
    },
    {
      title: 'The wrong property',
      question: ['Who wrote ', 'Dracula', '?'],
      row: ['Dracula', 'publisher', 'the answer'],
      wrong: 1,
      answer: 'Constable',
      advice: 'Pick “publisher”, type “author” and take it. The answer turns into Bram Stoker.',
      key: 'P',
    },
    {
      title: 'The wrong thing',
      question: ['What does ', 'Mercury', ' orbit?'],
      row: ['mercury (element)', 'parent body', 'the answer'],
      wrong: 0,
      answer: 'nothing',
      advice: 'Change the name’s value, and take the planet. The descriptions tell namesakes apart.',
      key: '1',
    },
    {
      title: 'The wrong way round',
      question: ['Which films did ', 'Agnès Varda', ' direct?'],
      row: ['Agnès Varda', 'director', 'the answer'],
      wrong: 2,
      answer: 'nothing',
      advice: 'This asks for Varda’s director. A film has a director, so flip the row.',
      key: 'F',
    },
  ];
</script>

<Dialog title="Does the query ask what the question asks?" wide {onclose}>
  <p>
    Read the question, then the rows. Change whatever is wrong and watch the answer follow. Often one of the
    model’s other readings is the right one<span class="key">: <kbd>R</kbd> tries each in turn</span>.
  </p>
  <ul>
    {#each EXAMPLES as { title, question, row, wrong, answer, advice, key } (title)}
      <li class="panel stack">
        <h3 class="eyebrow cluster spread">{title} <kbd class="key">{key}</kbd></h3>
        <p>{question[0]}<mark data-tone="blue">{question[1]}</mark>{question[2]}</p>
        <p class="caption row">
          {#each row as part, index (index)}
            <span class="badge" data-tone={index === wrong ? 'rust' : undefined}>{part}</span>{[' — ', ' → '][
              index
            ]}
          {/each}
        </p>
        <p class="caption">That gives {answer}. {advice}</p>
      </li>
    {/each}
  </ul>
  <p class="caption">
    Each name should be marked whole, with no word to spare. A right query can still find nothing, where the
    graph has a gap. If you are unsure, skip. Undo takes back any edit or verdict. A case is accepted only
    when enough reviewers agree.
  </p>
  <p class="cluster spread">
    <button class="button primary" data-first onclick={onclose}>Start reviewing</button>
    <label class="caption key">
      <input type="checkbox" bind:checked={keys.enabled} /> Use single-key shortcuts
    </label>
  </p>
</Dialog>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%), 1fr));
    gap: 0.6rem;
  }

  li {
    gap: 0.3rem;
    align-content: start;
    padding: 0.75rem 0.9rem;
  }

  mark {
    padding: 0.2em 0.15em 0;
    border-bottom: 2px solid var(--tone);
    background: var(--wash);
    color: var(--tone);
  }

  .row span {
    white-space: nowrap;
  }
</style>
