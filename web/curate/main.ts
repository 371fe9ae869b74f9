import { show } from '../page.ts';
import Curate from './Curate.svelte';

show(Curate);
