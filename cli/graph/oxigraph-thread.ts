/** The worker thread behind `QueryRunner`: loads the triples, says so, then answers one query at a time. */
import { closeSync, openSync, readSync } from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { Store } from 'oxigraph';
import { PREFIXES } from '../../core/wikidata.ts';

export type QueryOutcome = { results: string } | { refusal: string };

const OUTSIZE_DECIMAL = new RegExp(
  String.raw`("[-+]?(?:\d{21,}(?:\.\d+)?|\d+\.\d{19,})"\^\^<${PREFIXES.xsd})decimal(?=> \.$)`,
  'gm',
);

/** Oxigraph cannot compare a decimal beyond 20 digits or 18 places, such as a planet's mass. It can a double. */
const withinRange = (lines: string): string => lines.replace(OUTSIZE_DECIMAL, '$1double');

/** Whole lines, in pieces: the file may be longer than a string can be. */
function* piecesOf(file: string): Generator<string> {
  const descriptor = openSync(file, 'r');
  const buffer = Buffer.alloc(2 ** 20);
  const decoder = new TextDecoder();
  let rest = '';
  for (let size; (size = readSync(descriptor, buffer)) > 0;) {
    const text = rest + decoder.decode(buffer.subarray(0, size), { stream: true });
    const end = text.lastIndexOf('\n') + 1;
    yield withinRange(text.slice(0, end));
    rest = text.slice(end);
  }
  closeSync(descriptor);
  yield rest;
}

const store = new Store();
// Lenient, because Wikidata holds URLs and language codes that a strict parser refuses.
store.load(piecesOf(workerData), { format: 'application/n-triples', lenient: true });

function answer(query: string): QueryOutcome {
  try {
    return { results: store.query(query, { results_format: 'application/sparql-results+json' }) as string };
  } catch (error) {
    // Oxigraph refuses with a plain Error. Anything else is a trap, after which its memory cannot be trusted.
    if ((error as Error).name !== 'Error') throw error;
    return { refusal: (error as Error).message };
  }
}

parentPort!.on('message', (query: string) => parentPort!.postMessage(answer(query)));
parentPort!.postMessage('loaded');
