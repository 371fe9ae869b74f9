/** What the editor asks of the server. Previews and readings are remembered, so that they can be fetched ahead. */
import { SvelteMap } from 'svelte/reactivity';
import type { Entry } from '../../core/answer/labels.ts';
import type { Annotation } from '../../core/review/annotation.ts';
import type { Labels, Preview, ReadingsReply, SearchReply } from '../../core/review/api.ts';
import { request } from '../api.ts';

const REMEMBERED = 40;
const MAX_IDS = 100;

/** Every name that the page has been told. */
export const entries = new SvelteMap<string, Entry>();

export function learn(labels: Labels) {
  for (const [id, entry] of Object.entries(labels)) entries.set(id, entry);
}

export async function learnLabels(ids: string[]) {
  const missing = ids.filter((id) => !entries.has(id)).slice(0, MAX_IDS);
  if (missing.length > 0) learn(await request<Labels>(`/api/review/labels?ids=${missing.join(',')}`));
}

const replies = new Map<string, Promise<unknown>>();

async function remembered<Reply extends { labels: Labels; failure?: string | null }>(
  key: string,
  fetchReply: () => Promise<Reply>,
): Promise<Reply> {
  if (!replies.has(key)) replies.set(key, fetchReply());
  if (replies.size > REMEMBERED) replies.delete(replies.keys().next().value!);
  try {
    const reply = (await replies.get(key)) as Reply;
    if (reply.failure) replies.delete(key);
    learn(reply.labels);
    return reply;
  } catch (error) {
    replies.delete(key);
    throw error;
  }
}

/** The words matter only after a number, where they may give its unit. */
export const previewKey = ({ question, template, slots }: Annotation): string =>
  JSON.stringify([
    template,
    slots.map(({ value, end }) => (value?.kind === 'literal' ? [value, question, end] : value)),
  ]);

export const fetchPreview = (annotation: Annotation) =>
  remembered(previewKey(annotation), () => request<Preview>('/api/review/preview', { body: { annotation } }));

export function fetchReadings(question: string) {
  const path = `/api/review/readings?${new URLSearchParams({ q: question })}`;
  return remembered(path, () => request<ReadingsReply>(path));
}

export async function search(type: 'item' | 'property', text: string): Promise<SearchReply> {
  if (!text.trim()) return [];
  const found = await request<SearchReply>(
    `/api/review/search?${new URLSearchParams({ q: text.trim(), type })}`,
  );
  for (const entry of found) entries.set(entry.id, entry);
  return found;
}
