/** A warm Worker's questions, over HTTP and MCP, against the floor. */
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { InputError } from '../../core/errors.ts';
import { Samples, timing } from './figures.ts';
import { FLOOR_VOCABULARY, floorModel } from './floor-model.ts';
import { ask, send } from './http.ts';
import { longQuestion, tokenizerOf } from './long-questions.ts';
import { newestWorkerd } from './processes.ts';
import { startFloor, startProduct } from './setup.ts';
import type { Part } from './setup.ts';

const MAX_WARM_UP = 150;
const [EMPTY, FLOOR] = ['An empty request', 'The floor: a request for one MiniLM pass'];
const [WARM, CACHED, ANSWERED] = [
  'A question, execute: false',
  'The same again, cached',
  'A question, answered',
];

export const asking: Part = async (setup) => {
  const piecesOf = await tokenizerOf(setup.models);
  const questions = setup.questions.slice(0, MAX_WARM_UP + (setup.full ? 1000 : 250));
  const warmUp = Math.min(MAX_WARM_UP, questions.length >> 1);
  await using floor = await startFloor(setup);
  await send(`${floor.url}/model`, floorModel());
  await using product = await startProduct(setup);
  const workerd = newestWorkerd();
  setup.report('Loading the graph');
  await product.loadGraph();
  const mcp = new Client({ name: 'bench', version: '1' });
  await mcp.connect(new StreamableHTTPClientTransport(new URL('/mcp', product.url)));

  const [times, stages] = [new Samples(), new Samples()];
  let timeOuts = 0;
  // They take turns, so that a busy moment slows all of them alike.
  for (const [at, question] of questions.entries()) {
    setup.report(`Question ${at} of ${questions.length}`);
    if (at === warmUp) for (const samples of [times, stages]) samples.clear();
    const pieces = piecesOf(question).map((piece) => piece % FLOOR_VOCABULARY);
    await times.time(FLOOR, () => send(floor.url, { pieces }));
    await times.time(EMPTY, () => send(floor.url, {}));
    const parsed = await times.time(WARM, () => ask(product, question));
    await times.time(CACHED, () => ask(product, question));
    const answered = await times.time(ANSWERED, () => ask(product, question, true));
    if (answered.status !== 200) timeOuts++;
    for (const [stage, time] of parsed.stages) if (stage !== 'total') stages.add(`  stage: ${stage}`, time);
    for (const stage of ['probe', 'run'])
      stages.add(`  stage: ${stage}, when answered`, new Map(answered.stages).get(stage) ?? 0);
    if (at % 10 !== 0) continue;
    const long = longQuestion(questions, at, piecesOf);
    await times.time('A question at the limit of length', () => ask(product, long));
    // The space keeps it from the cache.
    const call = { name: 'ask', arguments: { question: `${question} `, execute: false } };
    const { isError } = await times.time('A question over MCP', () => mcp.callTool(call));
    if (isError) throw new InputError(`The MCP tool failed on: ${question}`);
  }
  await mcp.close();

  const empty = times.get(EMPTY)!;
  const pass = timing(
    'The floor less its request',
    times.get(FLOOR)!.map((time, at) => time - empty[at]!),
  );
  const warm = times.of(WARM).p50;
  const [request, nothing, ...own] = times.all();
  return {
    timings: [
      nothing!,
      request!,
      pass,
      ...own.map((each) => ({ ...each, memoryMb: workerd.peakMb() })),
      ...stages.all(),
    ],
    targets: [
      { name: 'Warm question ÷ the floor, p50', value: warm / request!.p50, unit: '×', atMost: 1.8 },
      { name: 'Warm question ÷ the floor less its request', value: warm / pass.p50, unit: '×', atMost: 1.8 },
      {
        name: 'Answered question’s p95 ÷ warm p50',
        value: times.of(ANSWERED).p95 / warm,
        unit: '×',
        atMost: 2.5,
      },
      {
        name: 'Cached question ÷ empty request',
        value: times.of(CACHED).p50 / nothing!.p50,
        unit: '×',
        atMost: 2,
      },
    ],
    notes: [
      'workerd’s clock counts whole milliseconds, so read the stages by their means.',
      `Queries that ran out of time: ${timeOuts}.`,
    ],
  };
};
