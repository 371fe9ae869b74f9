/** The same, with better-auth evaluated at the start. */
import '../../../functions/accounts/auth.ts';

export { default } from './lazy.ts';
