import type { Task } from '../../../core/review/api.ts';
import type { Work } from '../editor/editor.svelte.ts';
import { stored } from './stored.ts';

const KEPT_DRAFTS = 20;

/** Edits that have no verdict yet, newest first. */
export function draftsOf(userId: string) {
  const store = stored<{ id: number; question: string; work: Work }[]>(userId, 'drafts', []);
  return {
    latestId: () => store.get()[0]?.id,
    // The question is compared too, since a database that was set up anew uses the same ids.
    get: (task: Task) =>
      store.get().find(({ id, question }) => id === task.id && question === task.annotation.question)?.work,
    set({ id, annotation: { question } }: Task, work: Work | undefined) {
      const others = store.get().filter((each) => each.id !== id);
      store.set((work ? [{ id, question, work }, ...others] : others).slice(0, KEPT_DRAFTS));
    },
  };
}
