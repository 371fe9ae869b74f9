import { show } from '../page.ts';
import Progress from './Progress.svelte';

show(Progress);
