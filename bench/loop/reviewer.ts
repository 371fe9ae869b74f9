/** A simulated reviewer, who takes cases in the queue's order and never errs. */
import type { Case } from '../../core/dataset/case.ts';
import type { NextReply } from '../../core/review/api.ts';
import { annotationFor } from './faults.ts';

async function post(url: string, path: string, body: object): Promise<string> {
  const response = await fetch(`${url}/api/review/${path}`, { method: 'POST', body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

/** Accepts `count` cases with their annotations in `truth`, and skips any others. Gives those accepted, in order. */
export async function reviewQueue(url: string, truth: Case[], count: number): Promise<Case[]> {
  const byQuestion = new Map(truth.map((item) => [item.question, item]));
  const accepted: Case[] = [];
  while (accepted.length < count) {
    const [task] = (JSON.parse(await post(url, 'next', {})) as NextReply).tasks;
    if (!task) break;
    const right = byQuestion.get(task.annotation.question);
    const verdict = right ? { verdict: 'accept', annotation: annotationFor(right) } : { verdict: 'skip' };
    await post(url, 'reviews', { key: crypto.randomUUID(), caseId: task.id, ...verdict });
    if (right) accepted.push(right);
  }
  return accepted;
}
