/** From a question to its readings, best first, without a look at the graph. */
import { withPins } from '../../core/answer/namesakes.ts';
import { joinLinks } from '../../core/linking/join.ts';
import { bestOf } from '../../core/model/confidence.ts';
import { fillSlots, isComplete } from '../../core/model/fill.ts';
import type { Choice, Filling, Link } from '../../core/model/fill.ts';
import { encoderInput, MAX_PIECES } from '../../core/model/input.ts';
import type { Question } from '../../core/model/input.ts';
import { isProperName } from '../../core/model/look-alikes.ts';
import { withRanks } from '../../core/model/ranks.ts';
import { looseKey } from '../../core/query/key.ts';
import { entitiesOf, fillTemplate, slotKind } from '../../core/query/template.ts';
import type { Query, Term } from '../../core/query/tree.ts';
import { mentionOf } from '../../core/text/tokens.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { linkMentions, mentionsToLink } from './link.ts';
import type { Linkers } from './link.ts';
import { encode } from './models.ts';
import type { Models } from './models.ts';
import { withCurrentNames } from './property-names.ts';
import { decodeShapes } from './shapes.ts';
import { tagSlots } from './tag.ts';
import { chooseTemplates } from './templates.ts';
import type { ScoredTemplate } from './templates.ts';

export interface Reading {
  template: Query;
  choices: Map<string, Choice>;
  /** The template with its slots filled. The slot of an unknown name stays. */
  query: Query;
  isComplete: boolean;
  /** The product of every stage's probability, summed over spellings of the same query. */
  probability: number;
  /** Set on a mere guess: the words for which the likeliest reading found no entity. */
  unknown?: string[];
  /** What each mention may mean, whatever is pinned. */
  links?: Link[];
}

/** Times a stage. */
export type Stopwatch = <Result>(stage: string, work: () => Promise<Result> | Result) => Promise<Result>;

const JOINT_CANDIDATES = 8;
const MARGIN = 9;

function rankJointly(
  question: Question,
  templates: ScoredTemplate[],
  fillingsOf: (template: ScoredTemplate) => Filling[],
): Reading[] {
  const pairs = templates.flatMap((each) =>
    fillingsOf(each).map((filling) => ({
      template: withRanks(each.template, question, filling.choices.values()),
      filling,
      score: each.score + filling.score,
    })),
  );
  const readings = new Map<string, Reading>();
  const complete = pairs.filter(({ filling }) => isComplete(filling));
  const kept = new Set([...bestOf(pairs, JOINT_CANDIDATES, MARGIN), ...bestOf(complete, 1)]);
  for (const { template, filling, score } of kept) {
    const { choices } = filling;
    const values = [...choices].flatMap(([slot, { value }]): [string, Term][] =>
      value ? [[slot, value]] : [],
    );
    const query = fillTemplate(template, new Map(values));
    const key = looseKey(query);
    const reading = readings.get(key) ?? {
      template,
      choices,
      query,
      isComplete: isComplete(filling),
      probability: 0,
    };
    reading.probability += Math.exp(score);
    readings.set(key, reading);
  }
  return [...readings.values()].sort((a, b) => b.probability - a.probability);
}

/**
 * People reword a kind of thing ("urbanized metropolis") as they never would a name. So where only such words are
 * unknown, the best complete reading comes first, as a guess. In lower-case text, any word may be a name.
 */
function withGuessFirst(readings: Reading[], { text, tokens }: Question): Reading[] {
  const [best] = readings;
  const guess = readings.find((reading) => reading.isComplete);
  if (!best || !guess || best === guess || !/\p{Lu}/u.test(text)) return readings;
  const unknown = [...best.choices.values()].flatMap(({ span, value }) =>
    span && !value ? mentionOf(text, tokens, span).text : [],
  );
  if (unknown.some(isProperName)) return readings;
  return [{ ...guess, unknown }, ...readings.filter((reading) => reading !== guess)];
}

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
    tagSlots(models, states, [...new Set(templates.map(({ shape }) => shape))]),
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
    const readings = rankJointly(question, templates, ({ shape }) => fillings.get(shape)!);
    const pinned = readings.filter(({ query }) => pins.every((id) => entitiesOf(query).includes(id)));
    return withGuessFirst(pinned, question).map((reading) => ({ ...reading, links }));
  });
}
