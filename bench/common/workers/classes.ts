/** wrangler builds a Worker only if it exports the classes that wrangler.toml names. */
export { ExportWorkflow } from '../../../functions/exports/workflow.ts';
export { WikidataGate } from '../../../functions/wikidata/gate.ts';
