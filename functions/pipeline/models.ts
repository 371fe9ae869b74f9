import { BUNDLE_FORMAT, tensor } from '../../core/model/bundle.ts';
import type { Manifest, Runtime, Tensor, Vocabulary } from '../../core/model/bundle.ts';
import { wordPieces } from '../../core/model/input.ts';
import type { EncoderInput, WordPieces } from '../../core/model/input.ts';
import { overlapFinder } from '../../core/model/property-overlap.ts';
import type { Overlap } from '../../core/model/property-overlap.ts';
import type { Lexicon } from '../lexicon/lexicon.ts';

/** All that the stages keep from one question to the next. */
export interface Models extends Runtime {
  manifest: Pick<Manifest, 'format' | 'version' | 'calibration'>;
  vocabulary: Vocabulary;
  pieces: WordPieces;
  propertyIndex: Map<string, number>;
  /** From the lexicon, label first. */
  propertyNames: Map<string, string[]>;
  overlapsOf(words: string[]): Overlap[];
}

export interface BundleSource {
  manifest: Models['manifest'];
  readJson(path: string): Promise<unknown>;
  runtime: Promise<Runtime>;
}

export async function loadModels(
  { manifest, readJson, runtime }: BundleSource,
  lexicon: Lexicon,
): Promise<Models> {
  const [{ run }, vocabulary, tokenizer, propertyNames] = await Promise.all([
    runtime,
    readJson('vocabulary.json') as Promise<Vocabulary>,
    readJson('tokenizer.json') as Promise<object>,
    lexicon.propertyNames(),
  ]);
  if (manifest.format !== BUNDLE_FORMAT)
    throw new Error(`the bundle has format ${manifest.format}, not ${BUNDLE_FORMAT}`);
  const propertyIndex = new Map(vocabulary.properties.map((id, at) => [id, at]));
  const overlapsOf = overlapFinder([...propertyNames].filter(([id]) => propertyIndex.has(id)));
  return {
    run,
    manifest,
    vocabulary,
    pieces: wordPieces(tokenizer),
    propertyIndex,
    propertyNames,
    overlapsOf,
  };
}

/** One vector for the whole question, then one for each token. */
export async function encode(runtime: Runtime, input: EncoderInput): Promise<Tensor> {
  const vectors = Object.entries(input).map(([name, values]) => [
    name,
    tensor('int32', [values.length], values),
  ]);
  return (await runtime.run('encoder', Object.fromEntries(vectors))).states!;
}
