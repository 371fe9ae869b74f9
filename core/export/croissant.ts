/** Croissant 1.1 metadata for the JSON Lines files. Addresses are relative, so that it holds wherever they lie. */
import type { Split } from '../dataset/case.ts';
import type { Manifest } from './api.ts';
import { filledSplits } from './card.ts';
import { COLUMNS, DESCRIPTION } from './columns.ts';
import type { Column } from './columns.ts';
import { HUB_SPLITS, hubPath } from './formats.ts';

const DATA_TYPES = { string: 'sc:Text', int64: 'sc:Integer' };

const CROISSANT_TERMS =
  `arrayShape citeAs column extract field fileProperty fileObject fileSet format includes
  isArray isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated replace samplingRate
  separator source subField transform containedIn equivalentProperty`.split(/\s+/);

const CONTEXT = {
  '@language': 'en',
  '@vocab': 'https://schema.org/',
  sc: 'https://schema.org/',
  cr: 'http://mlcommons.org/croissant/',
  rai: 'http://mlcommons.org/croissant/RAI/',
  dct: 'http://purl.org/dc/terms/',
  conformsTo: 'dct:conformsTo',
  data: { '@id': 'cr:data', '@type': '@json' },
  dataType: { '@id': 'cr:dataType', '@type': '@vocab' },
  examples: { '@id': 'cr:examples', '@type': '@json' },
  ...Object.fromEntries(CROISSANT_TERMS.map((term) => [term, `cr:${term}`])),
};

function fieldOf(split: Split, name: string, { type, isList, meaning }: Column) {
  const id = `${HUB_SPLITS[split]}/${name}`;
  const source = { fileObject: { '@id': hubPath(split) }, extract: { column: name } };
  const field = {
    '@type': 'cr:Field',
    '@id': id,
    description: meaning,
    ...(isList && { isArray: true, arrayShape: '-1' }),
  };
  if (typeof type === 'string') return { ...field, dataType: DATA_TYPES[type], source };
  const subField = Object.entries(type).map(([part, scalar]) => ({
    '@type': 'cr:Field',
    '@id': `${id}/${part}`,
    dataType: DATA_TYPES[scalar],
    source: { ...source, transform: { jsonPath: part } },
  }));
  return { ...field, subField };
}

export function croissantOf(manifest: Manifest) {
  const { version, createdAt, sources, files } = manifest;
  const [date = '', number = '1'] = version.split('.');
  return {
    '@context': CONTEXT,
    '@type': 'sc:Dataset',
    conformsTo: 'http://mlcommons.org/croissant/1.1',
    name: 'quiddity',
    description: DESCRIPTION,
    url: 'README.md',
    license: [...new Set(sources.map(({ licence }) => licence ?? 'None named'))],
    creator: { '@type': 'sc:Organization', name: 'The authors of its sources, and Quiddity’s reviewers' },
    datePublished: createdAt,
    // Any version may edit or remove records, which Croissant calls major.
    version: `${date.replaceAll('-', '')}${number.padStart(3, '0')}.0.0`,
    distribution: filledSplits(manifest).map((split) => {
      const { path, bytes, sha256 } = files.find((file) => file.path === hubPath(split))!;
      return {
        '@type': 'cr:FileObject',
        '@id': path,
        contentUrl: path,
        contentSize: `${bytes} B`,
        encodingFormat: 'application/jsonlines',
        sha256,
      };
    }),
    recordSet: filledSplits(manifest).map((split) => ({
      '@type': 'cr:RecordSet',
      '@id': HUB_SPLITS[split],
      key: { '@id': `${HUB_SPLITS[split]}/id` },
      field: Object.entries(COLUMNS).map(([name, column]) => fieldOf(split, name, column)),
    })),
  };
}
