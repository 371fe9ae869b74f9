/** An admin's word that a case stays out of later versions, whatever its reviews say. */
import { desc, eq } from 'drizzle-orm';
import type { User } from '../../core/accounts/api.ts';
import type { Withdrawal } from '../../core/export/api.ts';
import { cases } from '../review/schema.ts';
import { found } from '../review/store.ts';
import type { Store } from '../review/store.ts';
import { withdrawals } from './schema.ts';

export async function withdrawalOf({ db }: Store, caseId: number): Promise<Withdrawal> {
  const [last] = await db
    .select({ withdrawn: withdrawals.withdrawn })
    .from(cases)
    .leftJoin(withdrawals, eq(withdrawals.caseId, cases.id))
    .where(eq(cases.id, caseId))
    .orderBy(desc(withdrawals.id))
    .limit(1);
  return { withdrawn: found(last, 'case').withdrawn ?? false };
}

export async function setWithdrawn(
  store: Store,
  user: User,
  caseId: number,
  withdrawn: boolean,
): Promise<void> {
  if ((await withdrawalOf(store, caseId)).withdrawn !== withdrawn)
    await store.db.insert(withdrawals).values({ caseId, withdrawn, author: user.id, at: store.now });
}
