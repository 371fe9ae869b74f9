/** The same, with better-auth evaluated at the start. */
import '../../../functions/accounts/auth.ts';

export * from '../../common/workers/classes.ts';
export { default } from './lazy.ts';
