import type { Inquiry } from './api.ts';

export function inquiryUrl({ question, pick, pin = [] }: Inquiry): string {
  const parameters = new URLSearchParams(pick ? { q: question, pick } : { q: question });
  for (const id of pin) parameters.append('pin', id);
  return `/?${parameters}`;
}

export function inquiryFrom(search: string): Inquiry | null {
  const parameters = new URLSearchParams(search);
  const question = parameters.get('q')?.trim();
  const pin = parameters.has('pin') ? parameters.getAll('pin') : undefined;
  return question ? { question, pick: parameters.get('pick') || undefined, pin } : null;
}

export function entityUrl(id: string): string {
  return `https://www.wikidata.org/entity/${encodeURIComponent(id)}`;
}

export function queryServiceUrl(sparql: string): string {
  return `https://query.wikidata.org/#${encodeURIComponent(sparql.toWellFormed())}`;
}
