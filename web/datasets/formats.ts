/** Each format's files, and the line of code that loads them. */
import { SPLITS } from '../../core/dataset/case.ts';
import { downloadPath } from '../../core/export/api.ts';
import type { Manifest } from '../../core/export/api.ts';

export function formatsOf({ version, splits, files }: Manifest) {
  const base = location.origin + downloadPath(version, '');
  const filled = SPLITS.filter((split) => splits[split] > 0);
  const hubFiles = filled
    .map((split) => (split === 'valid' ? 'validation' : split))
    .map((name) => `"${name}": "${base}data/${name}.jsonl"`);
  const prefixes = filled.map((split) => `--${split}pref fairseq/${split}`);
  const formats = [
    {
      name: 'JSON Lines, for Hugging Face',
      paths: /^(data\/|README|croissant)/,
      code: `datasets.load_dataset("json", data_files={${hubFiles.join(', ')}})`,
    },
    {
      name: 'Normalized JSON, for Quiddity',
      paths: /^normalized\//,
      code: `npx quiddity train --from ${base} --out bundle/`,
    },
    {
      name: 'CoNLL BIO, for Flair',
      paths: /^conll\//,
      code: 'flair.datasets.ColumnCorpus("conll", {0: "text", 1: "ner"})',
    },
    {
      name: 'Parallel text, for fairseq',
      paths: /^fairseq\//,
      code: `fairseq-preprocess -s en -t sparql ${prefixes.join(' ')}`,
    },
    {
      name: 'QALD JSON',
      paths: /^qald\//,
      code: `requests.get("${base}qald/${filled[0] ?? 'train'}.json").json()`,
    },
    {
      name: 'Checksums, cleaning and changes',
      paths: /^(report|changes)\./,
      code: `curl ${base}manifest.json`,
    },
  ];
  return formats.map(({ paths, ...format }) => ({
    ...format,
    files: files.filter(({ path }) => paths.test(path)).sort((a, b) => a.path.localeCompare(b.path)),
  }));
}

const UNITS = ['B', 'kB', 'MB', 'GB'];

export function sizeOf(bytes: number): string {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(bytes || 1) / 3));
  return `${(bytes / 1000 ** power).toLocaleString('en', { maximumSignificantDigits: 3 })}\u00a0${UNITS[power]}`;
}
