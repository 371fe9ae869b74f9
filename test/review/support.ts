import { randomUUID } from 'node:crypto';
import { parseQuery } from '../../core/query/parse.ts';
import { annotationOf } from '../../core/review/annotation.ts';

export const factOf = (item, property = 'P19') =>
  `SELECT DISTINCT ?answer WHERE { wd:Q${item} wdt:${property} ?answer }`;

export const annotated = (question, sparql, mentions = []) =>
  annotationOf(question, parseQuery(sparql), mentions);

/** The task's annotation with another property. */
export const withProperty = ({ annotation }, property) => ({
  ...annotation,
  template: annotation.template.replace(/P\d+/, property),
});

/** Adds `count` imported cases under a source of their own, and gives the filter that finds them. */
export async function addCases(curator, count) {
  const source = randomUUID();
  const cases = Array.from({ length: count }, (_, at) => ({
    source,
    id: `${at}`,
    question: `Where was number ${at} of ${source} born?`,
    queries: [factOf(at + 1)],
    mentions: [{ slot: '<sbj_1>', start: 10, end: 16 }],
  }));
  await curator.json('POST', '/api/curate/cases', { cases });
  return { source };
}

export const next = async (who, filter, rest = {}) =>
  (await who.json('POST', '/api/review/next', { filter, ...rest })).tasks;

/** Gives the review's key. */
export async function send(who, task, verdict) {
  const key = randomUUID();
  await who.json('POST', '/api/review/reviews', { key, caseId: task.id, ...verdict });
  return key;
}

export const accept = (who, task, annotation = task.annotation) =>
  send(who, task, { verdict: 'accept', annotation });

export const detailOf = (curator, { id }) => curator.json('GET', `/api/curate/cases/${id}`);
