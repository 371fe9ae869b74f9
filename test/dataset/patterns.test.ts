import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { patternFiles, synthesizeCommand } from '../../cli/commands/synthesize.ts';
import { readPatterns } from '../../core/dataset/pattern-format.ts';
import type { PatternGraph } from '../../core/dataset/pattern-graph.ts';
import { createNamer } from '../../core/dataset/pattern-naming.ts';
import { drawAmount } from '../../core/dataset/pattern-numbers.ts';
import { expandPatterns, type SyntheticQuestion } from '../../core/dataset/patterns.ts';
import { seededRandom } from '../../core/dataset/random.ts';
import { parseQuery } from '../../core/query/parse.ts';
import { readNumber } from '../../core/text/numbers.ts';

const graph: PatternGraph = {
  facts: new Map([
    [
      'P31',
      new Map(
        Object.entries({ Q145: ['Q6256'], Q298: ['Q6256'], Q7186: ['Q5'], Q37463: ['Q5'], Q3392: ['Q4022'] }),
      ),
    ],
    ['P36', new Map(Object.entries({ Q145: ['Q84'], Q298: ['Q2887'] }))],
  ]),
  names: new Map(
    Object.entries({
      Q145: ['United Kingdom', 'UK', 'GBR', 'Blighty'],
      Q298: ['Chile'],
      Q84: ['London'],
      Q2887: ['Santiago'],
      Q7186: ['Marie Curie'],
      Q37463: ['Pierre Curie'],
      Q3392: ['Nile'],
    }),
  ),
};

const SHAPES = 'shape fact: SELECT ?answer WHERE { $x wdt:%1 ?answer }\nshape is: ASK { $x wdt:%1 $y }';
const expand = (text: string, seed = 1) => expandPatterns(readPatterns([SHAPES, text]), graph, seed);
const plain = ({ question }: SyntheticQuestion) => question.toLowerCase().replace(/[?.]$/, '');

describe('expanding patterns', () => {
  it('pairs a subject with its own fact', () => {
    const questions = expand('ask 10 is P36: x=Q6256 y=x.P36\nIs $y the capital of $x?');
    expect(Object.fromEntries(questions.map((each) => [plain(each), each.query]))).toEqual({
      'is santiago the capital of chile': 'ASK { wd:Q298 wdt:P36 wd:Q2887 }',
      'is london the capital of the united kingdom': 'ASK { wd:Q145 wdt:P36 wd:Q84 }',
      'is london the capital of the uk': 'ASK { wd:Q145 wdt:P36 wd:Q84 }',
    });
  });

  it('gives each wording of frames and nested alternatives once', () => {
    const questions = expand('frame of:\n% of $x\nask 10 fact P36: x=P36=Q2887\n@of seat|capital( city|)');
    expect(questions.map(plain).sort()).toEqual([
      'capital city of chile',
      'capital of chile',
      'seat of chile',
    ]);
  });

  it('takes the form of a list entry that the wording needs', () => {
    const questions = expand(
      'list kind:\nQ23442 island / islands\nask 5 fact P279: x=kind\nWhat is a $x?\nWhat are $x2?',
    );
    expect(questions.map(plain).sort()).toEqual(['what are islands', 'what is an island']);
  });

  it('spells paths in full, and flat classes without subclasses', () => {
    const questions = expand(
      'list kind:\nQ6256 country\nQ515 city\nask 5 is P31/P279*: x=P36=Q2887 y=kind\nIs $x a $y?',
    );
    expect(questions.map(({ query }) => query).sort()).toEqual([
      'ASK { wd:Q298 wdt:P31 wd:Q6256 }',
      'ASK { wd:Q298 wdt:P31/wdt:P279* wd:Q515 }',
    ]);
  });

  it('gives nothing where the graph has nothing, or both slots would be the same', () => {
    expect(expand('ask 5 fact P57: x=Q11424\nWho directed $x?')).toEqual([]);
    expect(expand('ask 5 is P403: x=Q4022 y=Q4022\nDoes $x flow into $y?')).toEqual([]);
  });

  it('keeps to the count, and repeats itself only for the same seed', () => {
    const pattern = 'ask 20 is P571: x=Q6256 y=1000..2000\nWas $x founded in $y?';
    expect(expand(pattern)).toHaveLength(20);
    expect(expand(pattern)).toEqual(expand(pattern));
    expect(expand(pattern, 2)).not.toEqual(expand(pattern));
  });

  it.each([
    ['Who?', 'belongs to no frame'],
    ['ask many fact P1: x=Q5\n$x', 'number of questions'],
    ['ask 1 fib P1: x=Q5\n$x', 'no shape called "fib"'],
    ['ask 1 fact: x=Q5\n$x', 'nothing for %1'],
    ['ask 1 fact P1: x=Q5', 'no wordings'],
    ['ask 1 fact P1: Q5\n$x', 'in place of a draw'],
    ['ask 1 fact P1: y=Q5\n$x', 'draws nothing for $x'],
    ['ask 1 is P1: x=Q5 y=Q5\nWho is $x?', 'not those of its query'],
    ['ask 1 fact P1: x=elf\n$x', 'no pool or list called "elf"'],
  ])('refuses %j', (text, problem) => {
    expect(() => expand(text)).toThrow(problem);
  });
});

describe('wording values', () => {
  it.each([
    ['Q145', ['the UK', 'the United Kingdom']],
    ['Q3392', ['the Nile']],
    ['Q7186', ['Curie', 'Marie Curie']],
    ['Q37463', ['Pierre Curie']],
  ])('names %s as %j', (id, names) => {
    const nameOf = createNamer(graph, seededRandom(1));
    expect(new Set(Array.from({ length: 200 }, () => nameOf(id)))).toEqual(new Set(names));
  });

  it('writes an amount so that it reads back as the number in the query', () => {
    const random = seededRandom(1);
    for (let turn = 0; turn < 500; turn++) {
      const { term, forms } = turn % 2 ? drawAmount(0.5, 5e10, random) : drawAmount(-30, 30, random);
      expect(Number(readNumber(forms[0]!))).toBeCloseTo(Number(term), 3);
    }
  });
});

describe('the shipped patterns', () => {
  it('let no pattern crowd out the rest', () => {
    const counts = readPatterns(patternFiles()).patterns.map(({ count }) => count);
    expect(counts.length).toBeGreaterThan(250);
    expect(Math.max(...counts)).toBeLessThanOrEqual(200);
  });

  it('fill from the starter graph into finished questions and valid queries', async () => {
    const state = mkdtempSync(join(tmpdir(), 'quiddity-'));
    onTestFinished(() => rmSync(state, { recursive: true }));
    const out = join(state, 'synthetic.jsonl');
    await synthesizeCommand().parseAsync(['--out', out, '--state', state], { from: 'user' });

    const lines = readFileSync(out, 'utf8').trimEnd().split('\n');
    expect(lines.length).toBeGreaterThan(2000);
    const cases = lines.map((line) => JSON.parse(line) as SyntheticQuestion);
    expect(new Set(cases.map(({ source }) => source))).toEqual(new Set(['synthetic']));
    expect(cases.filter(({ question }) => /[$%@|()]| {2}|\bthe the\b/.test(question))).toEqual([]);
    expect(cases.filter(({ query }) => /[$%]/.test(query))).toEqual([]);
    // Queries that differ only in their digits parse alike.
    const distinct = new Map(cases.map(({ query }) => [query.replace(/\d+/g, '1'), query]));
    for (const query of distinct.values()) expect(() => parseQuery(query), query).not.toThrow();
  });
});
