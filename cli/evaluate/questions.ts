/** The questions to score, with their gold annotations. */
import { hasText } from '../../core/dataset/clean.ts';
import { InputError } from '../../core/errors.ts';
import { itemOf, withGold } from '../../core/metrics/item.ts';
import type { GoldItem, Item } from '../../core/metrics/item.ts';
import { entitiesOf } from '../../core/query/template.ts';
import type { Lexicon } from '../../functions/lexicon/lexicon.ts';
import { namesForCases, readQuestionFiles } from '../dataset/files.ts';
import { formatCount, withProgress } from '../progress.ts';
import type { EvaluateOptions } from './options.ts';

/** Files that are joined by a comma make one set. */
async function itemsIn(argument: string, { note }: EvaluateOptions): Promise<Item[]> {
  const files = argument.split(',');
  const { cases, findings } = await readQuestionFiles(files);
  for (const { source, position, detail } of findings) note(`Left out ${source}, ${position}: ${detail}`);
  const joined = files.length > 1 ? [...new Set(cases.map(({ source }) => source))].join('+') : undefined;
  return cases.filter(({ question }) => hasText(question)).map((raw) => itemOf(raw, joined));
}

export async function readItems(
  files: string[],
  lexicon: Lexicon,
  options: EvaluateOptions,
): Promise<GoldItem[]> {
  const all: Item[] = [];
  for (const file of files) for (const item of await itemsIn(file, options)) all.push(item);
  if (all.length === 0) throw new InputError('The files hold no question with a text.');
  const names = [...new Set(all.map(({ set }) => set))];
  const unknown = options.set?.find((name) => !names.includes(name));
  if (unknown) throw new InputError(`There is no set "${unknown}". The files hold: ${names.join('; ')}.`);

  const chosen = all.filter(({ set }) => options.set?.includes(set) ?? true);
  const namesOf = await namesForCases(
    chosen.map(({ raw }) => raw),
    lexicon,
  );
  const items = Array.from(withProgress('Reading', chosen), (item) => withGold(item, namesOf));
  if (!options.labelled) return items;
  const labelled = items.filter(
    ({ query }) => !query || entitiesOf(query).every((id) => namesOf(id).length > 0),
  );
  if (labelled.length === 0) throw new InputError('No question has a label for each of its entities.');
  options.note(
    `Only the ${formatCount(labelled.length)} of ${formatCount(items.length)} questions whose entities all have a label are scored.`,
  );
  return labelled;
}
