/** Asks the outside linkers side by side. One that fails has no vote, and the reply says so. */
import { locate } from '../../core/linking/annotation.ts';
import type { Annotation } from '../../core/linking/annotation.ts';
import type { Poll } from '../../core/linking/join.ts';
import type { Bindings } from '../env.ts';
import { asGraphError, GraphError } from '../graph/error.ts';
import { Breaker } from '../outside/breaker.ts';
import { fetchJson } from '../outside/fetch-json.ts';
import type { ServiceError } from '../outside/fetch-json.ts';
import type { Linkers } from '../pipeline/link.ts';
import { isLive } from '../wikidata/settings.ts';
import { CLIENTS, LINKER_NAMES } from './clients.ts';
import type { Finding } from './clients.ts';
import { itemsOfTitles, namesOfItems } from './items.ts';
import { linkerSettings } from './settings.ts';
import type { LinkerSettings } from './settings.ts';

const MAX_FINDINGS = 16;

const breakers = new Map(LINKER_NAMES.map((name) => [name, new Breaker()]));

/** Its likeliest findings, or why there are none. */
async function findingsOf(
  { name, url, token }: LinkerSettings['linkers'][number],
  question: string,
  deadlineMs: number,
): Promise<Finding[] | string> {
  const [client, breaker] = [CLIENTS[name], breakers.get(name)!];
  if (!breaker.admits()) return breaker.cause!;
  try {
    const call = { url, headers: {}, deadlineMs, ...client.request(question, token) };
    const findings = await fetchJson(call, client.reply(question));
    breaker.succeeded();
    return findings
      .filter(({ id, title }) => id ?? title)
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_FINDINGS);
  } catch (error) {
    breaker.failed(error as ServiceError);
    return (error as ServiceError).message;
  }
}

function within<Result>(deadlineMs: number, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(
      () => reject(new GraphError(504, 'Wikidata’s API took too long to answer.')),
      deadlineMs,
    );
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** As in the thesis, what cannot be mapped is dropped. */
async function mapped(
  env: Bindings,
  question: string,
  findings: Finding[][],
): Promise<Pick<Poll, 'ballots' | 'names'>> {
  const byTitle = await itemsOfTitles(
    env,
    findings.flat().flatMap(({ title }) => title ?? []),
  );
  const idOf = ({ id, title }: Finding): string => id ?? byTitle.get(title!) ?? '';
  const names = await namesOfItems(env, findings.flat().map(idOf).filter(Boolean));
  const annotationOf = (finding: Finding): Annotation[] => {
    const [item] = names.get(idOf(finding)) ?? [];
    const mention = locate(question, finding.words, finding.offset);
    return item && mention ? [{ ...mention, id: item.id, score: finding.score }] : [];
  };
  return { ballots: findings.map((each) => each.flatMap(annotationOf)), names: [...names.values()].flat() };
}

/** Undefined while no linker has a URL. Make one for each request. */
export function linkersOf(env: Bindings): Linkers | undefined {
  const settings = linkerSettings(env, isLive(env));
  if (!settings || 'problem' in settings) return undefined;
  const { linkers, builtInPlace, ensemble, deadlineMs } = settings;
  const notes: string[] = [];

  async function poll(question: string): Promise<Poll> {
    const replies = await Promise.all(linkers.map((linker) => findingsOf(linker, question, deadlineMs)));
    const findings = replies.map((reply, at) => {
      if (typeof reply !== 'string') return reply;
      notes.push(`The linker ${CLIENTS[linkers[at]!.name].label} was left out: it ${reply}.`);
      return [];
    });
    const found = await within(deadlineMs, mapped(env, question, findings)).catch((error: unknown) => {
      notes.push(`The outside linkers were left out. ${asGraphError(error).message}`);
      return { ballots: [], names: [] };
    });
    return { ...found, builtInPlace, ensemble };
  }

  let polled: Promise<Poll> | undefined;
  return { notes, poll: (question) => (polled ??= poll(question)) };
}

/** For `/api/health`, which does not call the linkers: it tells how their last call in this isolate went. */
export function linkerProblems(env: Bindings): string[] {
  const settings = linkerSettings(env, isLive(env));
  if (settings && 'problem' in settings) return [`Linkers: ${settings.problem}`];
  return (settings?.linkers ?? []).flatMap(({ name }) => {
    const { cause } = breakers.get(name)!;
    return cause ? `Linkers: ${CLIENTS[name].label} ${cause}.` : [];
  });
}
