import { show } from '../page.ts';
import Review from './Review.svelte';

show(Review);
