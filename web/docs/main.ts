import { show } from '../page.ts';
import Docs from './Docs.svelte';

show(Docs);
