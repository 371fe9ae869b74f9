import type { Inquiry } from './api.ts';

export function inquiryUrl({ question, pick }: Inquiry): string {
  return `/?${new URLSearchParams(pick ? { q: question, pick } : { q: question })}`;
}

export function inquiryFrom(search: string): Inquiry | null {
  const parameters = new URLSearchParams(search);
  const question = parameters.get('q')?.trim();
  return question ? { question, pick: parameters.get('pick') || undefined } : null;
}

export function entityUrl(id: string): string {
  return `https://www.wikidata.org/entity/${encodeURIComponent(id)}`;
}

export function queryServiceUrl(sparql: string): string {
  return `https://query.wikidata.org/#${encodeURIComponent(sparql.toWellFormed())}`;
}
