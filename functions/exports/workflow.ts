import { WorkflowEntrypoint } from 'cloudflare:workers';
import type { WorkflowEvent, WorkflowStep, WorkflowStepConfig } from 'cloudflare:workers';
import { databaseOf } from '../db/database.ts';
import type { Bindings } from '../env.ts';
import type { Step } from './export.ts';
import { updateRun } from './runs.ts';
import type { StoredRun } from './runs.ts';
import { tidyBucket } from './versions.ts';

const PAUSE_MS = 5;
const ATTEMPTS = {
  retries: { limit: 3, delay: '1 second', backoff: 'exponential' },
  timeout: '10 minutes',
} satisfies WorkflowStepConfig;

export class ExportWorkflow extends WorkflowEntrypoint<Bindings, StoredRun> {
  override async run(
    { payload: run, timestamp }: WorkflowEvent<StoredRun>,
    steps: WorkflowStep,
  ): Promise<void> {
    const db = databaseOf(this.env);
    // Checking on every attempt also keeps a repeated last step from rewriting what it has published.
    const step: Step = <Result>(stage: string, work: () => Promise<Result>) =>
      steps.do(stage, ATTEMPTS, async () => {
        // Locally D1 and R2 share this thread, which takes no new request until it has nothing else to do.
        await scheduler.wait(PAUSE_MS);
        if (!(await updateRun(db, run, { stage }))) throw new Error('The run has ended already.');
        return (await work()) as never;
      });
    try {
      // Evaluating the formats is left out of the Worker's start.
      const { exportVersion } = await import('./export.ts');
      await exportVersion(this.env, run, timestamp, step);
    } catch (error) {
      await steps.do('failing', () => updateRun(db, run, { status: 'failed', error: String(error) }));
      throw error;
    } finally {
      await steps.do('tidying', ATTEMPTS, () => tidyBucket(db, this.env.DATASETS));
    }
  }
}
