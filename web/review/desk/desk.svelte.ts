import { MAX_HELD_CASES } from '../../../core/review/api.ts';
import type { NextReply, NextRequest, QueueFilter, Task, Verdict } from '../../../core/review/api.ts';
import { request } from '../../api.ts';
import { Remote } from '../../controls/remote.svelte.ts';
import { Editor } from '../editor/editor.svelte.ts';
import { fetchPreview, fetchReadings, learn } from '../lookups.ts';
import { draftsOf } from './drafts.ts';
import { Outbox, type Write } from './outbox.svelte.ts';

export interface Sitting {
  task: Task;
  editor: Editor;
}

/** The case on screen and two more, so that the next appears at once and a short outage stops nothing. */
const CASES_IN_HAND = 3;

/** One reviewer's cases: those to come, the one on screen, and those that can be undone. */
export class Desk {
  #line = $state.raw<Sitting[]>([]);
  done = $state.raw<{ sitting: Sitting; write: Write & { route: 'reviews' } }[]>([]);
  filter = $state.raw<QueueFilter>({});
  current = $derived(this.#line[0]);
  queue = new Remote();
  outbox: Outbox;
  #drafts;
  #fetching: Promise<unknown> = Promise.resolve();

  constructor(userId: string, filter: QueueFilter) {
    this.outbox = new Outbox(userId);
    this.#drafts = draftsOf(userId);
    this.filter = filter;
    const unfinished = this.#drafts.latestId();
    this.#fetching = Promise.allSettled([this.outbox.flush(), unfinished && this.#resume(unfinished)]);
    this.refill();
  }

  refill() {
    const work = this.#fetching.then(() => this.#fetchMore());
    this.#fetching = this.queue.run(work);
  }

  setFilter(filter: QueueFilter) {
    [this.filter, this.#line] = [filter, []];
    this.refill();
  }

  keepDraft({ task, editor }: Sitting) {
    this.#drafts.set(task, editor.canUndo ? editor.work : undefined);
  }

  decide(verdict: Verdict) {
    const sitting = this.current!;
    const { id: caseId } = sitting.task;
    const body = { ...verdict, key: crypto.randomUUID(), caseId };
    const write = { route: 'reviews' as const, caseId, question: sitting.editor.draft.question, body };
    this.outbox.add(write);
    this.#drafts.set(sitting.task, undefined);
    this.done = [...this.done, { sitting, write }];
    this.#line = this.#line.slice(1);
    this.refill();
  }

  comment(text: string) {
    const { task, editor } = this.current!;
    const body = { key: crypto.randomUUID(), caseId: task.id, text };
    this.outbox.add({ route: 'comments', caseId: task.id, question: editor.draft.question, body });
    this.#line = this.#line.with(0, { editor, task: { ...task, comments: [...task.comments, text] } });
  }

  /** Takes back the last edit or, when there is none, the last verdict. */
  undo() {
    if (this.current?.editor.canUndo) return this.current.editor.undo();
    const last = this.done.at(-1);
    if (!last) return;
    const { sitting, write } = last;
    if (this.outbox.refused.some(({ body }) => body.key === write.body.key)) this.outbox.remove(write);
    else this.outbox.add({ ...write, route: 'undo', body: { key: write.body.key } });
    this.done = this.done.slice(0, -1);
    this.#bringForward(sitting);
  }

  async reopen(id: number): Promise<Sitting> {
    const sitting = this.#sit(await request<Task>(`/api/review/cases/${id}`));
    this.#bringForward(sitting);
    return sitting;
  }

  async #resume(id: number) {
    const task = await request<Task>(`/api/review/cases/${id}`);
    if (this.#drafts.get(task)) this.#bringForward(this.#sit(task));
  }

  #bringForward(sitting: Sitting) {
    this.#line = [sitting, ...this.#line.filter(({ task }) => task.id !== sitting.task.id)];
  }

  #sit(task: Task): Sitting {
    learn(task.labels);
    const editor = new Editor(task.mine?.verdict === 'accept' ? task.mine.annotation : task.annotation);
    const draft = this.#drafts.get(task);
    if (draft) editor.resume(draft);
    return { task, editor };
  }

  #held(): number[] {
    const ids = [
      ...this.#line.map(({ task }) => task.id),
      ...this.outbox.waiting.map(({ caseId }) => caseId),
    ];
    return ids.filter((id, at) => ids.indexOf(id) === at);
  }

  async #fetchMore() {
    await this.outbox.flush();
    const { filter } = this;
    const holding = this.#held().slice(0, MAX_HELD_CASES);
    const count = Math.min(CASES_IN_HAND - this.#line.length, MAX_HELD_CASES - holding.length);
    if (count <= 0) return;
    const body: NextRequest = { filter, count, holding };
    const { tasks } = await request<NextReply>('/api/review/next', { body });
    if (filter !== this.filter) return;
    const fresh = tasks.filter(({ id }) => !this.#held().includes(id));
    this.#line = [...this.#line, ...fresh.map((task) => this.#sit(task))];
    const next = this.#line[1]?.editor;
    if (next)
      void Promise.allSettled([
        next.isSound && fetchPreview(next.annotation),
        fetchReadings(next.draft.question),
      ]);
  }
}
