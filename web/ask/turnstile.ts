import { TURNSTILE_ACTION, TURNSTILE_SCRIPT } from '../../core/accounts/api.ts';

declare const turnstile: { render(container: HTMLElement, options: Record<string, unknown>): string };

const FAILED = 'The check that you are a person did not succeed. Try again.';

const loadScript = () =>
  new Promise((onload, reject) => {
    const onerror = () => reject(new Error(FAILED));
    document.head.append(
      Object.assign(document.createElement('script'), { src: TURNSTILE_SCRIPT, onload, onerror }),
    );
  });

/** Cloudflare is contacted only now, once someone has chosen to send feedback. A token serves once. */
export async function turnstileToken(sitekey: string, container: HTMLElement): Promise<string> {
  if (!('turnstile' in window)) await loadScript();
  const widget = document.createElement('div');
  container.replaceChildren(widget);
  return new Promise((callback, reject) => {
    turnstile.render(widget, {
      sitekey,
      action: TURNSTILE_ACTION,
      callback,
      'error-callback': () => reject(new Error(FAILED)),
    });
  });
}
