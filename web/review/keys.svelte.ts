/** A key presses the button that declares it, so no key does what the screen does not offer. */

const STORAGE_KEY = 'quiddity/keys-off';

class Keys {
  #enabled = $state(localStorage.getItem(STORAGE_KEY) !== 'true');

  get enabled() {
    return this.#enabled;
  }

  set enabled(enabled: boolean) {
    this.#enabled = enabled;
    localStorage.setItem(STORAGE_KEY, String(!enabled));
  }
}

export const keys = new Keys();

export function isTyping({ target }: KeyboardEvent): boolean {
  // The SPARQL editor's shadow root hides the element that has the focus.
  return (
    target instanceof Element &&
    (target.matches('input:not([type=checkbox]), textarea') || !!target.shadowRoot)
  );
}

export const openDialog = () => document.querySelector('dialog[open]');

export function pressShortcut(event: KeyboardEvent) {
  if (!keys.enabled || event.repeat || event.altKey || isTyping(event)) return;
  const pressed = event.key.toUpperCase();
  const key = event.ctrlKey || event.metaKey ? pressed === 'Z' && !event.shiftKey && 'U' : pressed;
  const button =
    key && (openDialog() ?? document).querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  if (!button || button.closest('[inert]')) return;
  event.preventDefault();
  button.click();
}
