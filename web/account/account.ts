import { hasRole, type Account, type Role } from '../../core/accounts/api.ts';
import { request } from '../api.ts';
import { Remote } from '../controls/remote.svelte.ts';

export const account = new Remote(request<Account>('/api/account'));

export const may = (role: Role): boolean => !!account.value?.user && hasRole(account.value.user, role);
