import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lockOrRefuse } from '../../cli/lock.ts';
import { quiddity, scratchFolder } from '../support/product.ts';

test('one command at a time changes the installed model', async () => {
  const state = scratchFolder();
  const rollBack = async () => (await quiddity('model', 'rollback', '--state', state)).stderr;
  const lock = lockOrRefuse(join(state, 'models/promoted.lock'), 'testing');
  expect(await rollBack()).toContain('Another command is changing the installed model');
  lock[Symbol.dispose]();
  expect(await rollBack()).toContain('nothing to roll back');
});
