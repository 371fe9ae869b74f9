import '@fontsource-variable/newsreader/wght.css';
import './styles/theme.css';
import './styles/base.css';
import './styles/controls.css';
import { mount, type Component } from 'svelte';
import type { Role } from '../core/accounts/api.ts';

/** The navigation. A new page needs a line here, an HTML file named after its path, and a script that calls `show`. */
export const PAGES: { path: string; name: string; role?: Role }[] = [
  { path: '/', name: 'Ask' },
  { path: '/review', name: 'Review' },
  { path: '/review/curate', name: 'Curate', role: 'curator' },
  { path: '/progress', name: 'Progress' },
  { path: '/datasets', name: 'Datasets' },
  { path: '/docs', name: 'API' },
];

export function show(page: Component) {
  mount(page, { target: document.body });
}
