/** One question through the pipeline several times, with gold input in place of one stage or another. */
import type { Annotation } from '../../../core/linking/annotation.ts';
import type { GoldItem } from '../../../core/metrics/item.ts';
import type { Prediction } from '../../../core/metrics/prediction.ts';
import type { Vocabulary } from '../../../core/model/bundle.ts';
import { deriveTemplate, plainValue, slotKind } from '../../../core/query/template.ts';
import type { Query } from '../../../core/query/tree.ts';
import { mentionOf } from '../../../core/text/tokens.ts';
import { mentionsToLink } from '../../../functions/pipeline/link.ts';
import { fillAll, predictionFrom } from './filling.ts';
import type { Parts } from './filling.ts';
import { givenEntities, givenMentions, givenTemplates, mentionsIn } from './given.ts';
import { linkLexically } from './lexical.ts';
import type { Pipeline } from './models.ts';
import { readQuestion } from '../../../core/model/input.ts';
import { stepsFor } from '../../../functions/pipeline/steps.ts';
import type { Steps } from '../../../functions/pipeline/steps.ts';

export const VARIANTS = {
  standard: 'No gold, standard filling',
  force: 'No gold, force filling',
  template: 'Templates: gold mentions and entities',
  properties: 'Properties: gold shape, mentions and entities',
  tagger: 'Tagger: gold template and entities',
  linker: 'Linker: gold template and mentions',
  filling: 'Filling: all gold',
  rest: 'Tagger, linker and filling: gold template',
};

type Variants = Partial<Record<keyof typeof VARIANTS, Prediction>>;

export interface StageResults {
  variants: Variants;
  builtIn: Annotation[];
  lexical: Annotation[];
  /** How many entities the best template takes. */
  slots: number;
}

/** As in training, an entity that has no words stays in the template, if the decoder has learned to write it. */
function goldParts(query: Query, { mentions }: GoldItem, vocabulary: Vocabulary) {
  const { values } = deriveTemplate(query);
  const slots = mentions.map((each) => ({ ...each, value: plainValue(values.get(each.slot)!) }));
  const isLearned = (id: string): boolean =>
    vocabulary.fragments.some((each) => each.split(' ').includes(`wd:${id}`));
  const constants = slots.flatMap(({ start, value }) => (start === null && isLearned(value) ? value : []));
  return {
    slots,
    templates: givenTemplates([deriveTemplate(query, new Set(constants)).template], vocabulary),
  };
}

async function withGoldInput(
  steps: Steps,
  own: Parts['templates'],
  gold: ReturnType<typeof goldParts>,
): Promise<Variants> {
  const { question } = steps;
  const { slots, templates } = gold;
  const predict = (parts: Parts): Prediction => predictionFrom(question, fillAll(question, parts));
  const withMentions = (given: Parts['templates']): Parts => {
    const forced = givenMentions(question, given, slots, 'force');
    const tagged = givenMentions(question, given, slots, 'standard');
    return {
      templates: given,
      tagged,
      forced,
      links: givenEntities(question, mentionsIn(question, slots), slots),
    };
  };
  const allGold = withMentions(templates);
  const tagged = await steps.tag(templates);
  const withTagger = { templates, tagged, forced: tagged };
  return {
    template: predict(withMentions(own)),
    properties: predict(withMentions(await steps.templates(templates.map(({ shape }) => shape)))),
    tagger: predict({ ...withTagger, links: givenEntities(question, mentionsToLink(tagged), slots) }),
    linker: predict({ ...allGold, links: await steps.link(mentionsIn(question, slots)) }),
    filling: predict(allGold),
    rest: predict({ ...withTagger, links: await steps.link(mentionsToLink(tagged)) }),
  };
}

export async function runStages(pipeline: Pipeline, item: GoldItem): Promise<StageResults> {
  const steps = await stepsFor(pipeline, readQuestion(item.question));
  if (!steps) return { variants: {}, builtIn: [], lexical: [], slots: 0 };
  const { question } = steps;
  const templates = await steps.templates(await steps.shapes());
  const tagged = await steps.tag(templates);
  const parts = { templates, tagged, links: await steps.link(mentionsToLink(tagged)) };
  const forced = fillAll(question, { ...parts, forced: tagged });
  const gold = item.query && goldParts(item.query, item, pipeline.models.vocabulary);
  return {
    variants: {
      standard: predictionFrom(question, fillAll(question, parts)),
      force: predictionFrom(question, forced),
      ...(gold && (await withGoldInput(steps, templates, gold))),
    },
    builtIn: [...(forced[0]?.filling.choices.values() ?? [])].flatMap(({ span, candidate, score }) =>
      span && candidate
        ? { ...mentionOf(question.text, question.tokens, span), id: candidate.id, score }
        : [],
    ),
    lexical: await linkLexically(pipeline.lexicon, question),
    slots: templates[0]?.shape.slots.filter(({ name }) => slotKind(name) === 'entity').length ?? 0,
  };
}
