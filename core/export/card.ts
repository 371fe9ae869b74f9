/** README.md, as Hugging Face reads it. */
import { SPLITS } from '../dataset/case.ts';
import type { Split } from '../dataset/case.ts';
import type { Manifest } from './api.ts';
import { COLUMNS, DESCRIPTION } from './columns.ts';
import type { Column } from './columns.ts';
import { HUB_SPLITS, hubPath } from './formats.ts';

const HUB_LICENCE = /^(cc0-1\.0|cc-by(-sa|-nc|-nc-sa)?-[34]\.0|mit|apache-2\.0)$/;

/** Readers refuse a split with no rows. */
export const filledSplits = ({ splits }: Pick<Manifest, 'splits'>): Split[] =>
  SPLITS.filter((split) => splits[split] > 0);

function hubLicence(licence: string | null): string {
  if (!licence) return 'unknown';
  return HUB_LICENCE.test(licence.toLowerCase()) ? licence.toLowerCase() : 'other';
}

function featureOf([name, { type, isList }]: [string, Column]) {
  if (!isList) return { name, dtype: type };
  if (typeof type === 'string') return { name, list: type };
  return { name, list: Object.entries(type).map(([name, dtype]) => ({ name, dtype })) };
}

/** A name from a file stays text in Markdown. */
const plain = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&!~:@#$]/g, '\\$&');

const table = (heads: string[], rows: (string | number)[][]): string =>
  [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

function frontMatter(manifest: Manifest): string {
  const fields = {
    pretty_name: `Quiddity ${manifest.version}`,
    language: ['en'],
    license: [...new Set(manifest.sources.map(({ licence }) => hubLicence(licence)))],
    task_categories: ['question-answering', 'token-classification'],
    tags: ['wikidata', 'sparql'],
    configs: [
      {
        config_name: 'default',
        default: true,
        data_files: filledSplits(manifest).map((split) => ({
          split: HUB_SPLITS[split],
          path: hubPath(split),
        })),
      },
    ],
    dataset_info: { features: Object.entries(COLUMNS).map(featureOf) },
  };
  // JSON is YAML.
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join('\n');
}

export function cardOf(manifest: Manifest): string {
  const { version, cases, accepted, splits, sources, previous, changes } = manifest;
  const changed = Object.entries(changes).map(([change, count]) => `${count} ${change}`);
  return `---
${frontMatter(manifest)}
---

# Quiddity ${version}

${DESCRIPTION}

It holds ${cases} cases: ${splits.train} for training, ${splits.valid} for validation and ${splits.test} for testing.
Reviewers accepted ${accepted}. The rest stand as they were imported, with their sources' faults, and their words were
matched to placeholders by a program. ${previous ? `Since ${previous}: ${changed.join(', ')}.` : ''}

All wordings of a query share a split, and nothing with the text or query of a test case is outside the test split.
Rejected and disputed cases and unreviewed guesses are left out: \`report.json\` counts them. No row names a reviewer.

## Sources

Each case is under the licence of its source, whose authors keep the credit. Reviewers released their work as CC0.

${table(
  ['Source', 'Licence', 'Cases'],
  sources.map(({ name, licence, cases }) => [plain(name), plain(licence ?? 'None named'), cases]),
)}

## Columns

${table(
  ['Column', 'Holds'],
  Object.entries(COLUMNS).map(([name, { meaning }]) => [`\`${name}\``, meaning]),
)}

The same cases are in \`normalized/\`, \`qald/\`, \`conll/\` and \`fairseq/\`, in the same order.
`;
}
