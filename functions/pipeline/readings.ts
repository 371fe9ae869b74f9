/** From a question to its readings, best first, without a look at the graph. */
import { withPins } from '../../core/answer/namesakes.ts';
import { joinLinks } from '../../core/linking/join.ts';
import { fillSlots } from '../../core/model/fill.ts';
import type { Choice, Link } from '../../core/model/fill.ts';
import type { Question } from '../../core/model/input.ts';
import type { Features } from '../../core/model/confidence.ts';
import { entitiesOf, slotKind } from '../../core/query/template.ts';
import type { Query } from '../../core/query/tree.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';
import { mentionsToLink } from './link.ts';
import type { Linkers } from './link.ts';
import type { Models } from './models.ts';
import { withCurrentNames } from './property-names.ts';
import { jointReadings, reranked } from './rank.ts';
import { stepsFor, untimed } from './steps.ts';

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

export async function findReadings(
  loaded: Models,
  lexicon: Lexicon,
  question: Question,
  timed = untimed,
  linkers?: Linkers,
  pins: readonly string[] = [],
): Promise<Reading[]> {
  const models = await withCurrentNames(loaded, lexicon);
  const steps = await stepsFor({ models, lexicon }, question, timed);
  if (!steps) return [];
  // Outside linkers work while the models run.
  const polling = linkers?.poll(question.text);
  const templates = await steps.templates(await steps.shapes());
  const tagged = await steps.tag(templates);
  const builtIn = await steps.link(mentionsToLink(tagged));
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
