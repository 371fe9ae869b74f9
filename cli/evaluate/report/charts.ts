/** SVG that stands alone or in the page, with no script and no style sheet. */
import { html } from 'hono/html';
import type { Estimate } from '../../../core/metrics/bootstrap.ts';
import type { SetReport } from '../../../core/metrics/report.ts';

export type Markup = ReturnType<typeof html>;

// Okabe and Ito's colours, which the colour-blind can tell apart. Past seven, lines are dashed.
const COLOURS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#000000'];
const TICKS = [0, 20, 40, 60, 80, 100];
const CHARACTER_WIDTH = 7.5;

const widthOf = (labels: string[]): number =>
  CHARACTER_WIDTH * Math.max(...labels.map(({ length }) => length));

// prettier-ignore
const frame = (title: string, width: number, height: number, parts: Markup[]): Markup =>
  html`<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 ${width} ${height}" width="${width}" font-family="system-ui, sans-serif" font-size="13" fill="#26211b"><title>${title}</title><rect width="100%" height="100%" fill="#fffdf9"/>${parts}</svg>`;

// prettier-ignore
const text = (x: number, y: number, anchor: string, content: string | number, turn = 0): Markup =>
  html`<text transform="translate(${x} ${y}) rotate(${turn})" dy="0.35em" text-anchor="${anchor}">${content}</text>`;

// prettier-ignore
const line = (points: number[][], colour = '#e3dbcb', width = 1, dashes = 'none'): Markup =>
  html`<polyline points="${points.map((point) => point.map((each) => each.toFixed(1))).join(' ')}" fill="none" stroke="${colour}" stroke-width="${width}" stroke-dasharray="${dashes}"/>`;

// prettier-ignore
const dot = (x: number, y: number, colour: string): Markup =>
  html`<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="4.5" fill="${colour}" stroke="#fffdf9"/>`;

export interface Bar extends Partial<Estimate> {
  value: number;
  label: string;
  /** Bars of one series share a colour. */
  series: number;
}

/** Per cent, with a whisker for each interval. */
export function barChart(title: string, bars: Bar[]): Markup {
  const [left, step, top] = [widthOf(bars.map(({ label }) => label)) + 16, 24, 40];
  const x = (value: number): number => left + 4 * value;
  const bottom = top + step * bars.length;
  const across = (from: number, to: number, y: number): number[][] => [from, to].map((each) => [x(each), y]);
  return frame(title, x(100) + 56, bottom + 30, [
    text(x(50), 18, 'middle', title),
    ...TICKS.flatMap((tick) => [
      line([top, bottom].map((y) => [x(tick), y])),
      text(x(tick), bottom + 14, 'middle', tick),
    ]),
    ...bars.flatMap(({ label, series, value, low = value, high = value }, at) => {
      const y = top + step * (at + 0.5);
      return [
        text(left - 8, y, 'end', label),
        line(across(0, value, y), COLOURS[series % COLOURS.length], 14),
        line(across(low, high, y), '#26211b', 2),
        text(x(high) + 6, y, 'start', value.toFixed(1)),
      ];
    }),
  ]);
}

/** Nothing, if no system gives a confidence. */
export function coveragePlot(sets: SetReport[]): Markup | undefined {
  const curves = sets.flatMap((set) =>
    set.systems.flatMap(({ name, curve, scores }) =>
      curve?.length ? { set: set.name, name, curve, scores } : [],
    ),
  );
  if (curves.length === 0) return undefined;
  const isOneSystem = curves.every(({ name }) => name === curves[0]!.name);
  const labels = curves.map(({ set, name }) => (isOneSystem ? set : `${set}: ${name}`));
  const [x, y] = [(value: number) => 60 + 4.6 * value, (value: number) => 340 - 3.2 * value];
  const [legend, legendY] = [x(100) + 24, (row: number) => y(100) + 8 + 22 * row];
  const key = 'stops at “unsure”';
  return frame(
    'Precision against coverage',
    legend + 44 + widthOf([...labels, key]),
    Math.max(390, legendY(curves.length + 1)),
    [
      ...TICKS.flatMap((tick) => [
        line([0, 100].map((end) => [x(tick), y(end)])),
        line([0, 100].map((end) => [x(end), y(tick)])),
        text(x(tick), y(0) + 14, 'middle', tick),
        text(x(0) - 8, y(tick), 'end', tick),
      ]),
      text(x(50), y(0) + 36, 'middle', 'Coverage: share of questions that get a reply, surest first (%)'),
      text(16, y(50), 'middle', 'Precision: exact match among them (%)', -90),
      ...curves.flatMap(({ curve, scores: { coverage, sureExactMatch } }, at) => {
        const style = [COLOURS[at % COLOURS.length]!, 2, at < COLOURS.length ? 'none' : '5 3'] as const;
        return [
          line(
            curve.map((point) => [x(point.coverage), y(point.precision)]),
            ...style,
          ),
          ...(coverage && sureExactMatch ? [dot(x(coverage.value), y(sureExactMatch.value), style[0])] : []),
          line(
            [0, 24].map((end) => [legend + end, legendY(at)]),
            ...style,
          ),
          text(legend + 32, legendY(at), 'start', labels[at]!),
        ];
      }),
      dot(legend + 12, legendY(curves.length), '#6b6255'),
      text(legend + 32, legendY(curves.length), 'start', key),
    ],
  );
}
