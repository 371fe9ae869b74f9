import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { itemOf, withGold } from '../../core/metrics/item.ts';
import { PredictionLine } from '../../core/metrics/prediction.ts';
import { reportSystems } from '../../core/metrics/report.ts';
import { trialOf } from '../../core/metrics/trial.ts';

export const fact = (item, property = 'P19') =>
  `SELECT DISTINCT ?answer WHERE { wd:${item} wdt:${property} ?answer }`;

export const goldItem = (sparql, question = 'Where was Ada born?', rest = {}) =>
  withGold(itemOf({ source: 'set', id: '1', position: 'row 1', question, sparql, ...rest }), () => ['Ada']);

export const runOf = (name, items, lines) => ({
  name,
  trials: items.map((item, at) => trialOf(item, lines[at] && PredictionLine.parse({ id: 1, ...lines[at] }))),
});

export const reportOf = (items, lines) => reportSystems(items, [runOf('system', items, lines)])[0];

export const valuesOf = (scores) =>
  Object.fromEntries(Object.entries(scores).map(([name, { value }]) => [name, value]));

export const jsonLines = (rows) => rows.map((row) => JSON.stringify(row)).join('\n');

export function writeLines(folder, name, rows) {
  writeFileSync(join(folder, name), jsonLines(rows));
  return join(folder, name);
}
