import { show } from '../page.ts';
import Account from './Account.svelte';

show(Account);
