/** The graph of a state folder: the user's import, or else the starter graph. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { DumpEntity } from '../../core/dump/entity.ts';
import { lexiconEntry } from '../../core/dump/lexicon-entry.ts';
import { entityTriples } from '../../core/dump/rdf.ts';
import { InputError } from '../../core/errors.ts';
import { starterEntities } from '../../data/starter/index.ts';
import { buildGraph, TRIPLES_FILE, type Entities, type GraphCounts, type Report } from './build.ts';
import { lexiconSchema } from './lexicon-database.ts';
import { termsOfName } from './lexicon-writer.ts';
import { Registry, type GraphKind } from './registry.ts';

export { lexiconMount } from './lexicon-database.ts';

/** Raise this when the lexicon's schema, its index terms or the RDF change: older imports are then refused. */
export const FORMAT_VERSION = 1;

/** Oxigraph runs in WebAssembly, whose memory ends at 4 GiB. */
export const MAX_EMBEDDED_TRIPLES = 5_000_000;

export interface StoredGraph {
  kind: GraphKind;
  folder: string;
  lexiconFile: string;
  triplesFile: string;
  /** False when the triples are too many for `embeddedEndpoint`. */
  embeddable: boolean;
  counts: GraphCounts;
}

interface Manifest {
  format: number;
  lexiconPath: string;
  counts: GraphCounts;
  /** Of the starter graph, as it was built. */
  fingerprint?: string;
}

type Graphs = Registry<Manifest>;

function describe(
  registry: Graphs,
  kind: GraphKind,
  entry: { folder: string; manifest: Manifest },
): StoredGraph {
  const { lexiconPath, counts } = entry.manifest;
  const folder = registry.pathOf(entry.folder);
  const files = { lexiconFile: join(folder, lexiconPath), triplesFile: join(folder, TRIPLES_FILE) };
  return { kind, folder, ...files, embeddable: counts.triples <= MAX_EMBEDDED_TRIPLES, counts };
}

const isIntact = (graph: StoredGraph): boolean =>
  existsSync(graph.lexiconFile) && existsSync(graph.triplesFile);

async function install(
  registry: Graphs,
  kind: GraphKind,
  entities: Entities,
  report: Report,
  fingerprint?: string,
) {
  const folder = registry.reserve();
  try {
    const built = await buildGraph(registry.pathOf(folder), entities, report);
    const manifest = { format: FORMAT_VERSION, ...built, fingerprint };
    registry.publish(kind, folder, manifest);
    return describe(registry, kind, { folder, manifest });
  } catch (error) {
    registry.release(folder);
    throw error;
  } finally {
    registry.sweep();
  }
}

/** Covers what is built rather than its source, so a change to the conversion counts as well. */
function fingerprintOf(entities: DumpEntity[]): string {
  const hash = createHash('sha256').update(`${FORMAT_VERSION} ${lexiconSchema()}`);
  for (const entity of entities) {
    const entry = lexiconEntry(entity);
    hash.update(JSON.stringify([entry, entry.names.map(termsOfName)]) + entityTriples(entity).join(''));
  }
  return hash.digest('hex');
}

async function openStarter(registry: Graphs): Promise<StoredGraph> {
  const entities = [...starterEntities()];
  const fingerprint = fingerprintOf(entities);
  const entry = registry.use('starter');
  const graph = entry?.manifest.fingerprint === fingerprint && describe(registry, 'starter', entry);
  return graph && isIntact(graph) ? graph : install(registry, 'starter', entities, () => {}, fingerprint);
}

/** The graph's files stay for as long as this process runs, whatever is imported meanwhile. */
export async function openGraph(stateDir: string): Promise<StoredGraph> {
  const registry: Graphs = new Registry(stateDir);
  registry.sweep();
  const entry = registry.use('imported');
  if (!entry) return openStarter(registry);
  const advice = 'Import the dump again, or return to the starter graph with `quiddity graph reset`.';
  if (entry.manifest.format !== FORMAT_VERSION) {
    const formats = `format ${entry.manifest.format}, and this version reads format ${FORMAT_VERSION}`;
    throw new InputError(`The graph in ${stateDir} has ${formats}. ${advice}`);
  }
  const graph = describe(registry, 'imported', entry);
  if (!isIntact(graph)) throw new InputError(`Files of the graph in ${stateDir} are missing. ${advice}`);
  return graph;
}

/** The previous graph stays current until the new one is complete. */
export async function importGraph(
  stateDir: string,
  entities: Entities,
  report: Report,
): Promise<StoredGraph> {
  const registry: Graphs = new Registry(stateDir);
  registry.sweep();
  return install(registry, 'imported', entities, report);
}

/** Returns whether there was an import to remove. */
export function resetGraph(stateDir: string): boolean {
  const registry: Graphs = new Registry(stateDir);
  const removed = registry.withdraw('imported');
  registry.sweep();
  return removed;
}
