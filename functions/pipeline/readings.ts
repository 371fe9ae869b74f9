/** From a question to its readings, best first, without a look at the graph. */
import { withPins } from '../../core/answer/namesakes.ts';
import { joinLinks } from '../../core/linking/join.ts';
import { fillSlots } from '../../core/model/fill.ts';
import type { Choice, Link } from '../../core/model/fill.ts';
import { encoderInput, endsInAbbreviation, MAX_PIECES } from '../../core/model/input.ts';
import type { Question } from '../../core/model/input.ts';
import type { Features } from '../../core/model/confidence.ts';
import { entitiesOf, slotKind } from '../../core/query/template.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { linkMentions, mentionsToLink } from './link.ts';
import type { Linkers } from './link.ts';
import { encode } from './models.ts';
import type { Models } from './models.ts';
import { withCurrentNames } from './property-names.ts';
import { jointReadings, reranked } from './rank.ts';
import { decodeShapes } from './shapes.ts';
import { tagSlots } from './tag.ts';
import { chooseTemplates } from './templates.ts';

export interface Reading {
  template: Query;
  choices: Map<string, Choice>;
  /** The template with its slots filled. The slot of an unknown name stays. */
  query: Query;
  isComplete: boolean;
  probability: number;
  /** What the reranker saw. A reading that reviewers accepted has none. */
  evidence?: Features;
  /** Set on a mere guess: the words for which the likeliest reading found no entity. */
  unknown?: string[];
  /** What each mention may mean, whatever is pinned. */
  links?: Link[];
}

/** Times a stage. */
export type Stopwatch = <Result>(stage: string, work: () => Promise<Result> | Result) => Promise<Result>;

export async function findReadings(
  models: Models,
  lexicon: Lexicon,
  question: Question,
  timed: Stopwatch = async (_, work) => work(),
  linkers?: Linkers,
  pins: readonly string[] = [],
): Promise<Reading[]> {
  const input = encoderInput(question, models.pieces);
  if (question.tokens.length === 0 || input.pieces.length > MAX_PIECES) return [];
  // Outside linkers work while the models run.
  const polling = linkers?.poll(question.text);
  const states = await timed('encode', () => encode(models, input));
  const shapes = await timed('shape', () => decodeShapes(models, states));
  const templates = await timed('properties', async () =>
    chooseTemplates(await withCurrentNames(models, lexicon), question, states, shapes),
  );
  const tagged = await timed('tag', () =>
    tagSlots(models, states, [...new Set(templates.map(({ shape }) => shape))], endsInAbbreviation(question)),
  );
  const builtIn = await timed('link', () =>
    linkMentions(models, lexicon, question, states, mentionsToLink(tagged)),
  );
  const poll = polling && (await timed('linkers', () => polling));
  const entitySlots = templates[0]?.shape.slots.filter(({ name }) => slotKind(name) === 'entity') ?? [];
  const links = poll ? joinLinks(question, builtIn, poll, entitySlots.length) : builtIn;
  return timed('fill', () => {
    const fillings = new Map(
      [...tagged].map(([shape, slots]) => [
        shape,
        fillSlots({ question, template: shape.query, tagged: slots, links: withPins(links, pins) }),
      ]),
    );
    const readings = jointReadings(models, question, templates, ({ shape }) => fillings.get(shape)!);
    const pinned = readings.filter(({ query }) => pins.every((id) => entitiesOf(query).includes(id)));
    return reranked(pinned, question, models.manifest.calibration.words).map((reading) => ({
      ...reading,
      links,
    }));
  });
}
