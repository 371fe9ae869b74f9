/** A baseline's folder: its settings, the lines that it learns from and, once it is trained, its weights. */
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { readText, writeWhole } from '../dataset/files.ts';
import type { Files } from '../train/source.ts';
import { normalizedLine, normalizedSentence } from './normalize.ts';

export const MODELS = ['query', 'template', 'tagger'] as const;
export const SIZES = ['small', 'thesis'] as const;

const SETTINGS = 'settings.json';

const Settings = z.object({
  model: z.enum(MODELS),
  size: z.enum(SIZES),
  epochs: z.int(),
  seed: z.int(),
  encoder: z.string().optional(),
});
export type Settings = z.infer<typeof Settings>;
export type Model = Settings['model'];

export const isTrained = (folder: string): boolean => existsSync(join(folder, 'weights.pt'));

export async function trainedSettings(folder: string): Promise<Settings> {
  if (!isTrained(folder))
    throw new InputError(`${folder} holds no model that \`quiddity baseline train\` has finished.`);
  const text = await readText(join(folder, SETTINGS));
  try {
    return Settings.parse(JSON.parse(text));
  } catch (cause) {
    throw new InputError(`The ${SETTINGS} of ${folder} is damaged.`, { cause });
  }
}

/** The texts of a split's files, by their endings. */
async function splitFiles(read: Files, model: Model, split: string): Promise<Record<string, string>> {
  if (model === 'tagger') {
    const text = await read(`conll/${split === 'valid' ? 'dev' : split}.conll`);
    const sentences = text.split('\n\n').map(normalizedSentence).filter(Boolean);
    return { conll: sentences.map((sentence) => `${sentence}\n`).join('') };
  }
  const questions = await read(`fairseq/${split}.en`);
  const target = await read(`fairseq/${split}.${model === 'query' ? 'sparql' : 'template'}`);
  if (questions.split('\n').length !== target.split('\n').length)
    throw new InputError(`The fairseq files of the ${split} split differ in their number of lines.`);
  return { source: questions.replace(/[^\n]+/g, normalizedLine), target };
}

/** Takes an empty folder, or one that was prepared with the same data and settings. */
export async function prepareFolder(folder: string, read: Files, settings: Settings): Promise<void> {
  const files: [name: string, text: string][] = [];
  for (const split of ['train', 'valid']) {
    for (const [ending, text] of Object.entries(await splitFiles(read, settings.model, split))) {
      if (text === '') throw new InputError(`The export has no cases in its ${split} split.`);
      files.push([`${split}.${ending}`, text]);
    }
  }
  const wanted = `${JSON.stringify({ ...settings, data: hash('sha256', files.join()) })}\n`;
  await mkdir(folder, { recursive: true });
  const present = await readdir(folder);
  const isSame = present.includes(SETTINGS) && (await readText(join(folder, SETTINGS))) === wanted;
  if (present.length > 0 && !isSame)
    throw new InputError(
      `${folder} is not empty, and holds no run with this data and these settings. Give another --out.`,
    );
  for (const [name, text] of [[SETTINGS, wanted] as const, ...files])
    await writeWhole(join(folder, name), text);
}
