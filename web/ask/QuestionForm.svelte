<script lang="ts">
  import { inquiryUrl } from '../links.ts';
  import { asker } from './asker.svelte.ts';

  let field: HTMLTextAreaElement;

  $effect(() => {
    field.value = asker.inquiry?.question ?? '';
  });

  function submit(event: Event) {
    event.preventDefault();
    const question = field.value.replace(/\s+/g, ' ').trim();
    if (question) asker.visit(inquiryUrl({ question }));
    else field.focus();
  }

  function submitOnEnter(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.isComposing) submit(event);
  }
</script>

<form role="search" class={{ loading: asker.loading }} onsubmit={submit}>
  <textarea
    bind:this={field}
    name="q"
    rows="1"
    aria-label="Your question"
    placeholder="Ask in plain English"
    enterkeyhint="search"
    onkeydown={submitOnEnter}></textarea>
  <button>Ask</button>
</form>

<style>
  form {
    display: flex;
    gap: 0.75rem;
    align-items: end;
    padding: 0.5rem 0.5rem 0.5rem clamp(0.8rem, 3vw, 1.25rem);
    border: 1px solid var(--line);
    border-radius: 0.75rem;
    background: var(--card);
  }

  form:has(textarea:focus) {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  textarea {
    flex: 1;
    align-self: center;
    min-width: 0;
    max-height: 7lh;
    padding: 0.35em 0 0.1em;
    border: 0;
    outline: 0;
    background: none;
    color: inherit;
    font: clamp(1.1875rem, 3.5vw, 1.5rem) / 1.3 var(--serif);
    resize: none;
    field-sizing: content;
  }

  textarea::placeholder {
    color: var(--muted);
  }

  button {
    flex: none;
    height: 2.75rem;
    padding-inline: clamp(0.9rem, 3vw, 1.5rem);
    border: 1px solid transparent;
    border-radius: 0.4rem;
    background: var(--accent);
    color: var(--paper);
    font: 600 0.95rem var(--sans);
  }

  .loading {
    background: linear-gradient(to right, transparent, var(--accent), transparent) -50% 100% / 30% 3px
      no-repeat var(--card);
  }

  @media (prefers-reduced-motion: no-preference) {
    .loading {
      animation: sweep 1.2s linear infinite;
    }
  }

  @keyframes sweep {
    to {
      background-position-x: 150%;
    }
  }
</style>
