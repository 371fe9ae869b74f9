<script lang="ts">
  import { untrack } from 'svelte';
  import Alert from '../../controls/Alert.svelte';
  import Dialog from '../../controls/Dialog.svelte';
  import { Remote } from '../../controls/remote.svelte.ts';
  import type { Option, Prompt } from './prompts.ts';

  const PAUSE_MS = 120;

  const { prompt, question, onclose }: { prompt: Prompt; question: string; onclose: () => void } = $props();
  const id = $props.id();

  const found = new Remote<Option[]>();
  const options = $derived(found.value ?? []);
  let text = $state(untrack(() => prompt.text ?? ''));
  let active = $state(0);
  let pause: ReturnType<typeof setTimeout> | undefined;
  let searched = look();

  function look() {
    clearTimeout(pause);
    [pause, active] = [undefined, 0];
    return found.run(prompt.options(text));
  }

  function oninput() {
    clearTimeout(pause);
    pause = setTimeout(() => (searched = look()), PAUSE_MS);
  }

  function choose(option: Option | undefined) {
    if (!option) return;
    onclose();
    option.choose();
  }

  async function onkeydown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined || event.isComposing) return;
    event.preventDefault();
    // A fast typist means the results of all that was typed, not those still on screen.
    if (pause || found.error) searched = look();
    if (!(await searched) || options.length === 0) return;
    if (step === 0) return choose(options[active]);
    active = (active + step + options.length) % options.length;
    document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' });
  }

  $effect(() => () => {
    clearTimeout(pause);
    void found.run(Promise.resolve([]));
  });
</script>

<Dialog title={prompt.title} {onclose}>
  <p class="caption">{question}</p>
  <input
    class="field large"
    role="combobox"
    aria-label="Search"
    aria-controls={id}
    aria-expanded={options.length > 0}
    aria-activedescendant={options.length > 0 ? `${id}-${active}` : undefined}
    autocomplete="off"
    spellcheck="false"
    maxlength="200"
    placeholder={prompt.placeholder}
    data-first
    bind:value={text}
    onfocus={({ currentTarget }) => currentTarget.select()}
    {oninput}
    {onkeydown}
  />
  <div {id} role="listbox" aria-label="Choices" aria-busy={found.busy} hidden={options.length === 0}>
    {#each options as option, index (index)}
      <button
        id="{id}-{index}"
        role="option"
        tabindex="-1"
        aria-selected={index === active}
        data-tone={option.tone}
        onclick={() => choose(option)}
      >
        <span class="label">{option.label}</span>
        <span class="caption">{option.id}</span>
        <span class="caption description">{option.description}</span>
      </button>
    {/each}
  </div>
  <Alert text={found.error} />
  {#if found.value?.length === 0 && text.trim() && !found.busy}
    <p class="caption" role="status">Nothing found. {prompt.placeholder}.</p>
  {/if}
</Dialog>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    width: 100%;
    padding: 0.45rem 0.7rem;
    border: 0;
    border-radius: 0.4rem;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
  }

  button:hover {
    background: var(--card);
  }

  [aria-selected='true'] {
    background: var(--card);
    box-shadow: inset 0 0 0 2px var(--accent);
  }

  .label {
    color: var(--tone, inherit);
    line-height: 1.25;
  }

  .description {
    grid-column: 1 / -1;
  }
</style>
