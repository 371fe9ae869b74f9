/** Two common questions that the sources answer in rival ways. The decoder may write either, and one is given. */
import { parseQuery } from '../query/parse.ts';
import { printPattern } from '../query/print.ts';
import type { Query } from '../query/tree.ts';
import type { Filling } from './fill.ts';
import type { Question } from './input.ts';

const BARE_QUESTION = /^whos?( (is|was|are|were))?$/;
const OCCUPATION = '<sbj_1> wdt:P106 ?answer';
const DESCRIPTION = '<sbj_1> schema:description ?answer FILTER(LANG(?answer) IN ("en", "mul"))';

const AGE_EVEN_IF_DEAD = /^<sbj_1> wdt:P569 \?obj,BIND\(\(?YEAR\(NOW\(\)\)/;
const AGE = `<sbj_1> wdt:P569 ?obj OPTIONAL { <sbj_1> wdt:P570 ?obj_2 } BIND(COALESCE(?obj_2, NOW()) AS ?obj_3)
  BIND(YEAR(?obj_3) - YEAR(?obj)
    - IF(MONTH(?obj_3) < MONTH(?obj) || (MONTH(?obj_3) = MONTH(?obj) && DAY(?obj_3) < DAY(?obj)), 1, 0) AS ?answer)`;

const parsed: Record<string, Query> = {};
const asking = (where: string): Query =>
  (parsed[where] ??= parseQuery(`SELECT DISTINCT ?answer { ${where} }`));

/** "Who is Marie Curie?" gets her description rather than her occupations, and an age stops at death. */
export function byConvention(template: Query, { words }: Question, { choices }: Filling): Query {
  const span = choices.get('<sbj_1>')?.span;
  if (!span || choices.size > 1) return template;
  const where = template.where.map(printPattern).join();
  if (AGE_EVEN_IF_DEAD.test(where)) return asking(AGE);
  const rest = words.filter((word, at) => word && (at < span.first || at > span.last)).join(' ');
  return where === OCCUPATION && BARE_QUESTION.test(rest) ? asking(DESCRIPTION) : template;
}
