import type { User } from './api.ts';

/** The one user of `quiddity serve`. */
export const LOCAL_USER: User = { id: 'local', name: 'Local user', role: 'admin', trusted: true };
