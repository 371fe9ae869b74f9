import { show } from './page.ts';
import App from './App.svelte';

show(App);
