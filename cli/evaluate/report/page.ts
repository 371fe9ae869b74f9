/** The HTML report: one file that fetches nothing. */
import { readFileSync } from 'node:fs';
import { html, raw } from 'hono/html';
import type { Run, SetReport } from '../../../core/metrics/report.ts';
import type { Lexicon } from '../../../functions/lexicon/lexicon.ts';
import { formatCount } from '../../progress.ts';
import { barChart, coveragePlot } from './charts.ts';
import type { Markup } from './charts.ts';
import { detailTables } from './details.ts';
import { errorsOf } from './errors.ts';
import { labelOf } from './format.ts';
import { summaryTables } from './summary.ts';
import type { Table } from './summary.ts';
import { GOLD_PROBLEMS } from './terminal.ts';

const CHARTED = ['exactMatch', 'entityMacroF1', 'answerMacroF1'];
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/** A whole element, whose content must not be escaped as text is. */
const embedded = (tag: string, attributes: string, content: string) =>
  raw(`<${tag}${attributes}>${content}</${tag}>`);
const asset = (name: string): string => readFileSync(new URL(`assets/${name}`, import.meta.url), 'utf8');

const scrolling = (label: string, content: Markup): Markup =>
  html`<div class="scrolls" role="group" aria-label="${label}" tabindex="0">${content}</div>`;

function tableOf({ title, headings, rows, textColumns = 1 }: Table): Markup {
  const kind = (at: number): string => (at < textColumns ? 'text' : 'figure');
  const head = headings.map((cell, at) => html`<th scope="col" class="${kind(at)}">${cell}</th>`);
  const body = rows.map(
    (row) =>
      html`<tr>
        ${row.map((cell, at) => html`<td class="${kind(at)}">${cell}</td>`)}
      </tr>`,
  );
  return scrolling(
    title,
    html`<table>
      <thead>
        <tr>
          ${head}
        </tr>
      </thead>
      <tbody>
        ${body}
      </tbody>
    </table>`,
  );
}

const folded = (title: string, content: Markup | Markup[]): Markup =>
  html`<details>
    <summary>${title}</summary>
    ${content}
  </details>`;

function charts(sets: SetReport[], runs: Run[]): Markup[] {
  const bars = CHARTED.flatMap((measure) => {
    const all = sets.flatMap((set) =>
      set.systems.flatMap(({ name, scores: { [measure]: estimate } }) => {
        const label = runs.length > 1 ? `${set.name}: ${name}` : set.name;
        return estimate ? { ...estimate, label, series: runs.findIndex((run) => run.name === name) } : [];
      }),
    );
    return all.length > 0 ? [barChart(`${labelOf(measure)}, with its 95% interval`, all)] : [];
  });
  const plot = coveragePlot(sets);
  return [...(plot ? [plot] : []), ...bars].map((chart) => scrolling('Chart', chart));
}

function setSection(set: SetReport): Markup {
  const byTemplate = set.systems.flatMap(({ name, byBaseTemplate, scores }, series) => {
    if (!scores.exactMatch) return [];
    const title = `${name}: exact match by base template`;
    const bars = byBaseTemplate.map((group) => ({
      label: `${group.name} (${group.questions})`,
      value: group.scores.exactMatch!,
      series,
    }));
    return [folded(title, scrolling(title, barChart(title, bars)))];
  });
  const problems = [...Map.groupBy(set.goldProblems, ({ problem }) => problem)].map(([problem, all]) => {
    const lines = [...Map.groupBy(all, ({ source, detail }) => (detail ? `${source} (${detail})` : source))];
    const named = lines.map(
      ([group, members]) => html`<p>${group}: ${members.map(({ id }) => id).join(', ')}</p>`,
    );
    return folded(`${GOLD_PROBLEMS[problem]}: ${formatCount(all.length)}`, named);
  });
  const tables = detailTables(set).map((table) => folded(table.title, tableOf(table)));
  return html`<h2>${set.name}</h2>
    ${tables}${byTemplate}${problems}`;
}

async function errorsWithLabels(runs: Run[], lexicon: Lexicon) {
  const rows = errorsOf(runs);
  const ids = new Set(
    rows.flatMap(({ gold, predicted }) => `${gold} ${predicted}`.match(/\b[QP]\d+\b/g) ?? []),
  );
  const entries = await lexicon.entries([...ids]);
  return { rows, labels: Object.fromEntries([...entries].map(([id, { label }]) => [id, label])) };
}

export async function htmlReport(
  sets: SetReport[],
  runs: Run[],
  notes: string[],
  lexicon: Lexicon,
): Promise<string> {
  // With no "<" in it, no question can close the element that holds it.
  const errors = JSON.stringify(await errorsWithLabels(runs, lexicon)).replaceAll('<', '\\u003c');
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <title>Evaluation: ${sets.map(({ name }) => name).join(', ')}</title>
        ${embedded('style', '', asset('report.css'))}
      </head>
      <body>
        <main>
          <h1>Evaluation</h1>
          <ul class="notes">
            ${notes.map((note) => html`<li>${note}</li>`)}
          </ul>
          <p><a href="#errors">Go to the errors</a></p>
          ${summaryTables(sets).map(
            (table) =>
              html`<h2>${table.title}</h2>
                ${tableOf(table)}`,
          )}
          <h2>Charts</h2>
          <div class="charts">${charts(sets, runs)}</div>
          ${sets.map(setSection)}
          <h2 id="errors">Errors</h2>
          <form id="filters">
            <label>Search <input type="search" name="search" /></label>
          </form>
          <p id="count" role="status"></p>
          <ol id="list"></ol>
          <button id="more" type="button">Show more</button>
        </main>
        ${embedded('script', ' type="application/json" id="rows"', errors)}
        ${embedded('script', ' type="module"', asset('errors.js'))}
      </body>
    </html>`;
}
