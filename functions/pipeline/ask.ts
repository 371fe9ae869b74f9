/** The whole job: read the question, decide whether to trust the reading, and run it. */
import { columnNames } from '../../core/answer/describe.ts';
import { droppedWord, isEnglishScript } from '../../core/answer/doubts.ts';

import { namesakesOf } from '../../core/answer/namesakes.ts';
import type { Entries } from '../../core/answer/labels.ts';

import { InputError } from '../../core/errors.ts';
import { calibrated } from '../../core/model/confidence.ts';
import { readQuestion } from '../../core/model/input.ts';
import type { Question } from '../../core/model/input.ts';
import { looseKey } from '../../core/query/key.ts';
import { printQuery } from '../../core/query/print.ts';
import type { AskRequest, Reply } from '../../core/reply.ts';

import type { Graph } from '../graph/endpoints.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import type { AnswerCache } from './answer-cache.ts';
import { assumptions, typedUnits, unknownNames } from './assumptions.ts';
import { checkAgainstGraph } from './choose.ts';
import { execute, GRAPH_NAMES } from './execute.ts';
import { sharing } from './in-flight.ts';
import type { Linkers } from './link.ts';
import type { Models } from './models.ts';
import { failInOutage, keepingQuery, withOutageNote } from './outage.ts';
import { drawing, labelsFor, present, readingId, withRedirects } from './present.ts';
import { findReadings } from './readings.ts';
import type { Reading } from './readings.ts';
import type { Stopwatch } from './steps.ts';

export interface Services {
  models: Models;
  lexicon: Lexicon;
  graph: Graph;
  timed: Stopwatch;
  linkers?: Linkers;
  /** The reading that reviewers accepted for a question, if any. */
  accepted(question: Question): Promise<Reading | undefined>;
  cache?: AnswerCache;
  /** Lets work go on after its request has ended. */
  keepAlive(work: Promise<unknown>): void;
}

/** The models are those of whichever tier takes the question. */
export interface AskServices extends Omit<Services, 'models'> {
  withModels(answer: (models: Models) => Promise<Reply>): Promise<Reply>;
}

const MIN_CONFIDENCE = 0.5;
const MAX_ALTERNATIVES = 4;

function doubtAbout(
  reading: Reading,
  question: Question,
  confidence: number,
  entries: Entries,
  graph: Graph,
): string | undefined {
  const [unknown] = unknownNames(reading, question);
  if (unknown) return `Nothing called “${unknown}” is known in ${GRAPH_NAMES[graph.kind]}.`;
  const dropped = droppedWord(question, reading.query, reading.choices.values(), entries);
  if (dropped) return `No reading of the question accounts for “${dropped}”.`;
  return confidence < MIN_CONFIDENCE ? 'No reading of the question is likely enough.' : undefined;
}

async function answer(
  services: Services,
  request: AskRequest,
  question: Question,
  accepted?: Reading,
): Promise<Reply> {
  const { models, lexicon, graph, timed, linkers } = services;
  const blank: Reply = {
    question: question.text,
    status: 'unsure',
    text: 'That cannot be read as an English question about Wikidata.',
    columns: [],
    rows: [],
    truncated: false,
    notes: [],
    known: [],
    unknown: [],
    namesakes: [],
    reading: null,
    sparql: null,
    executed: null,
    template: null,
    slots: [],
    diagram: null,
    confidence: 0,
    reviewed: false,
    alternatives: [],
    graph: graph.kind,
    model: { version: models.manifest.version, tier: 'edge' },
  };
  if (request.execute) await lexicon.live?.prepare();
  let readings = isEnglishScript(question.text)
    ? await findReadings(models, lexicon, question, timed, linkers, request.pin)
    : [];
  if (accepted) {
    readings = [accepted, ...readings.filter(({ query }) => looseKey(query) !== looseKey(accepted.query))];
  } else if (readings[0]?.isComplete && !readings[0].unknown && request.execute) {
    const unchecked = readings;
    readings = await timed('probe', () =>
      keepingQuery(unchecked[0]!, checkAgainstGraph(graph, unchecked, models.manifest.calibration.graph)),
    );
  }
  const picked =
    request.pick && readings.find((reading) => reading.isComplete && readingId(reading) === request.pick);
  if (request.pick ? !picked : readings.length === 0) failInOutage(lexicon);
  if (request.pick && !picked)
    throw new InputError('pick: this question has no such reading. Ask it again without "pick".');
  if (request.pin?.length && readings.length === 0)
    throw new InputError(
      `pin: no name in this question can mean ${request.pin.join(' and ')}. Ask it again without "pin".`,
    );
  const chosen = picked || readings[0];
  if (!chosen) return blank;

  const entries = await timed('label', () => labelsFor(readings, chosen, models, lexicon));
  const best = withRedirects(chosen, entries);
  const shown = (reading: Reading) =>
    present(
      reading,
      question,
      entries,
      calibrated(reading.probability, models.manifest.calibration, readings[0]!.evidence),
    );
  const { reading, sparql, template, slots, confidence } = shown(best);
  const doubt = picked || accepted ? undefined : doubtAbout(best, question, confidence, entries, graph);
  if (doubt) failInOutage(lexicon, best);
  const others = readings.filter((each) => each.isComplete && (doubt || each !== chosen));
  const reply: Reply = {
    ...blank,
    reading,
    sparql: best.isComplete ? sparql : null,
    template,
    slots,
    namesakes: namesakesOf(question, best.choices.values(), best.links ?? []),
    diagram: drawing(best, question, entries),
    confidence: accepted ? 1 : best.isComplete ? confidence : 0,
    reviewed: accepted !== undefined,
    alternatives: others.slice(0, MAX_ALTERNATIVES).map(shown),
  };
  if (doubt) return { ...reply, text: doubt, unknown: unknownNames(best, question) };

  const understood = {
    ...reply,
    columns: columnNames(best.query, entries),
    notes: assumptions(best, question),
  };
  if (!request.execute) return { ...understood, status: 'parsed', text: reading };
  const outcome = await timed('run', () =>
    keepingQuery(best, execute(graph, lexicon, best.query, typedUnits(best, question), entries)),
  );
  if (outcome.status === 'empty') failInOutage(lexicon, best);
  return { ...understood, ...outcome, notes: [...understood.notes, ...outcome.notes] };
}

const share = sharing<Reply>();

export async function ask(services: AskServices, request: AskRequest): Promise<Reply> {
  const { cache, lexicon, linkers, timed } = services;
  const question = readQuestion(request.question);
  const mayBeSettled = request.reviewed && !request.pick && !request.pin?.length;
  const accepted = mayBeSettled ? await timed('reviews', () => services.accepted(question)) : undefined;
  // With the accepted query in the key, a correction needs no purge.
  const key = JSON.stringify([request, accepted && printQuery(accepted.query)]);
  const cached = cache && (await timed('cache', () => cache.read(key)));
  if (cached) return cached;

  async function work(): Promise<Reply> {
    const reply = await services.withModels((models) =>
      answer({ ...services, models }, request, question, accepted),
    );
    const failures = linkers?.notes ?? [];
    if (failures.length === 0 && !lexicon.live?.outage()) cache?.write(key, reply);
    return withOutageNote({ ...reply, notes: [...reply.notes, ...failures] }, lexicon);
  }
  // Only Wikidata's budget makes sharing worth while.
  return lexicon.live ? share(key, work, services.keepAlive) : work();
}
