/** The web service that GERBIL QA calls. */
import * as z from 'zod/mini';
import type { Solution } from '../../core/answer/cells.ts';
import { withoutLabelColumns } from '../../core/query/labels.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { printSparql } from '../../core/query/print.ts';
import type { Reply } from '../../core/reply.ts';
import type { Graph } from '../graph/endpoints.ts';
import { questionIn } from '../routes/ask.ts';
import type { QaldReply } from './replies.ts';

/** A benchmark scores recall, so its lists go on past the rows of a reply. */
export const MAX_QALD_ROWS = 5000;

export const QaldForm = z.object({
  query: questionIn('query'),
  lang: z
    ._default(z.string().check(z.maxLength(35, '"lang" must be a language code.')), 'en')
    .check(z.describe('A language code. For any but English, the answer is empty.')),
});

type Answer = QaldReply['questions'][number]['answers'][number];

const UNENCODED = /^(?:lang=(?<first>[\w-]*)&)?query=(?<query>.*?)(?:&lang=(?<last>[\w-]*))?$/s;

/** GERBIL does not encode the question, so a form parser would damage "AT&T" and "C++". No encoder leaves a space. */
export function formFields(body: string): Record<string, string | undefined> {
  const raw = /\s/.test(body.trim()) ? UNENCODED.exec(body.trim())?.groups : undefined;
  const { query, lang } = raw
    ? { query: raw.query, lang: raw.first ?? raw.last }
    : Object.fromEntries(new URLSearchParams(body.trim()));
  return { query, lang: lang || undefined };
}

export const isEnglish = (language: string): boolean => /^en($|[-_])/i.test(language);

/** The graph's own terms: a cell has lost a date's spelling and a text's language, and GERBIL compares them. */
async function answerOf(reply: Reply | undefined, graph: Graph): Promise<Answer> {
  if (reply?.status !== 'answered') return { head: { vars: [] }, results: { bindings: [] } };
  const query = parseQuery(reply.sparql!);
  if (query.form === 'ask') return { head: {}, boolean: reply.rows[0]![0]!.value === 'true' };
  const limit = Math.min(query.limit ?? MAX_QALD_ROWS, MAX_QALD_ROWS);
  const { solutions } = await graph.query(
    reply.truncated ? printSparql({ ...parseQuery(reply.executed!), limit }) : reply.executed!,
  );
  // Every column counts as an answer, so those that carry units and precisions stay out.
  const vars = withoutLabelColumns(query).columns.map(({ variable }) => variable.name);
  const asked = (solution: Solution) =>
    Object.fromEntries(vars.flatMap((name) => (solution[name] ? [[name, { ...solution[name] }]] : [])));
  return { head: { vars }, results: { bindings: solutions.slice(0, limit).map(asked) } };
}

/** Only the keys that GERBIL knows: others broke its older parsers. */
export async function qaldReply(
  { query, lang }: z.infer<typeof QaldForm>,
  reply: Reply | undefined,
  graph: Graph,
): Promise<QaldReply> {
  return {
    questions: [
      {
        id: '1',
        question: [{ language: lang, string: query }],
        query: { sparql: reply?.sparql ?? undefined },
        answers: [await answerOf(reply, graph)],
      },
    ],
  };
}
