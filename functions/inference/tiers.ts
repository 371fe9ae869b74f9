/** Decides where a question's models run. A question moves whole: no tier continues what the other began. */
import { InputError } from '../../core/errors.ts';
import { isStronger } from '../../core/inference/fit.ts';
import type { FittingManifest } from '../../core/inference/fit.ts';
import type { Reply } from '../../core/reply.ts';
import { Breaker } from '../outside/breaker.ts';
import type { Models } from '../pipeline/models.ts';
import type { Gpu } from './gpu.ts';
import { TierError } from './tier-error.ts';
import { questionsWaiting, takeTurn } from './turns.ts';

const ABANDONED_AFTER_MS = 60_000;
/** If the tier fails, all of these come back to the edge at once. */
const GPU_MAX_IN_FLIGHT = 64;

type Answer = (models: Models) => Promise<Reply>;

/** Spares each question a new attempt at loading models that will not load. */
const edgeBreaker = new Breaker();

/** Counts the questions that a tier is working on. */
function flights() {
  // With start times, since a request that the Worker drops never takes itself off.
  const entries = new Set<{ since: number }>();
  return {
    count(): number {
      for (const entry of entries) if (entry.since < Date.now() - ABANDONED_AFTER_MS) entries.delete(entry);
      return entries.size;
    },
    during(work: () => Promise<Reply>): Promise<Reply> {
      const entry = { since: Date.now() };
      entries.add(entry);
      return work().finally(() => entries.delete(entry));
    },
  };
}

const [atEdge, atGpu] = [flights(), flights()];

/** For `catch`: a tier's failure becomes a value. */
function asFailure(error: unknown): TierError {
  if (error instanceof TierError) return error;
  throw error;
}

export async function onTiers(
  edgeModels: () => Promise<Models>,
  gpu: Gpu | undefined,
  answer: Answer,
  context: Pick<ExecutionContext, 'waitUntil'>,
): Promise<Reply> {
  if (!gpu) {
    // Questions that came while the models loaded must not all begin together.
    const models = await edgeModels();
    await takeTurn(context);
    return answer(models);
  }
  await takeTurn(context);
  const { EDGE_MAX_IN_FLIGHT, GPU_WHEN_UNSURE } = gpu.settings;
  let own: Models['manifest'] | undefined;

  async function fromEdge(): Promise<Reply> {
    try {
      const models = await edgeModels();
      own = models.manifest;
      const reply = await answer(models);
      edgeBreaker.succeeded();
      return reply;
    } catch (error) {
      if (error instanceof TierError) edgeBreaker.failed({ message: error.message });
      throw error;
    }
  }
  const onEdge = (): Promise<Reply> => atEdge.during(fromEdge);

  const onGpu = (isWanted?: (manifest: FittingManifest) => boolean) =>
    gpu.use(async (models): Promise<Reply> => {
      const reply = await answer(models);
      return { ...reply, model: { ...reply.model, tier: 'gpu' } };
    }, isWanted);

  const isWorthAsking = (manifest: FittingManifest): boolean =>
    GPU_WHEN_UNSURE === 'always' ? manifest.version !== own!.version : isStronger(manifest, own!);

  async function withSecondOpinion(): Promise<Reply> {
    const reply = await onEdge();
    // With no reading at all the text is not a question, whatever model reads it.
    if (reply.status !== 'unsure' || reply.reading === null || GPU_WHEN_UNSURE === 'never') return reply;
    const second = await onGpu(isWorthAsking).catch((error: unknown) => void asFailure(error));
    return second && second.status !== 'unsure' ? second : reply;
  }

  const fromGpu = (): Promise<Reply> => atGpu.during(async () => (await onGpu())!);
  const isEdgeFree = atEdge.count() + questionsWaiting() < EDGE_MAX_IN_FLIGHT;
  const staysHere = (isEdgeFree || atGpu.count() >= GPU_MAX_IN_FLIGHT) && edgeBreaker.admits();
  const failures: Error[] = [];
  for (const attempt of staysHere ? [withSecondOpinion, fromGpu] : [fromGpu, onEdge]) {
    try {
      return await attempt();
    } catch (error) {
      // A `pick` that one tier does not know may be a reading of the other's.
      failures.push(error instanceof InputError ? error : asFailure(error));
    }
  }
  throw (
    failures.find((error) => error instanceof InputError) ??
    new TierError(failures.map(({ message }) => message).join(' '))
  );
}
