import { show } from '../page.ts';
import Datasets from './Datasets.svelte';

show(Datasets);
