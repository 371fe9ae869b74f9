<script lang="ts">
  import Dialog from '../controls/Dialog.svelte';

  interface Props {
    title: string;
    hint: string;
    action: string;
    text?: string;
    maxlength: number;
    onsubmit: (text: string) => void;
    onclose: () => void;
  }

  let { title, hint, action, text = '', maxlength, onsubmit, onclose }: Props = $props();

  function submit(event: Event) {
    event.preventDefault();
    if (text.trim()) onsubmit(text.trim());
    onclose();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.shiftKey && !event.isComposing) submit(event);
  }
</script>

<Dialog {title} {onclose}>
  <textarea
    class="field large"
    rows="3"
    aria-label={title}
    data-first
    {maxlength}
    bind:value={text}
    {onkeydown}></textarea>
  <p class="cluster spread">
    <span class="caption">{hint}</span>
    <button class="button primary" onclick={submit}>
      {action} <kbd class="key" data-key="Enter"></kbd>
    </button>
  </p>
</Dialog>
