<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    wide?: boolean;
    onclose: () => void;
    children: Snippet;
  }

  const { title, wide = false, onclose, children }: Props = $props();

  function open(dialog: HTMLDialogElement) {
    const opener = document.activeElement as HTMLElement | null;
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-first]')?.focus({ preventScroll: true });
    return () => {
      dialog.close();
      opener?.focus({ preventScroll: true });
    };
  }
</script>

<dialog class={{ wide }} aria-label={title} closedby="any" oncancel={onclose} {@attach open}>
  <div class="stack">
    <div class="heading">
      <h2>{title}</h2>
      <button class="button quiet" onclick={onclose}>
        Close <kbd class="key" data-key="Esc"></kbd>
      </button>
    </div>
    {@render children()}
  </div>
</dialog>

<style>
  dialog {
    width: min(34rem, 100vw - 1rem);
    max-width: none;
    max-height: 88dvh;
    margin: min(9dvh, 6vw) auto auto;
    padding: clamp(0.9rem, 3vw, 1.5rem);
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    background: var(--paper);
    color: inherit;
    box-shadow: 0 1rem 3rem #0004;
  }

  .wide {
    width: min(56rem, 100vw - 1rem);
    margin-top: 4dvh;
  }

  dialog::backdrop {
    background: #1a140d55;
  }

  .heading {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
  }

  h2 {
    font-size: 1.375rem;
    font-weight: 500;
  }

  button {
    flex: none;
  }
</style>
