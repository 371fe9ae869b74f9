/** The same, with the MCP SDK and the OpenAPI document evaluated at the start. */
import '../../../functions/public/mcp.ts';
import '../../../functions/public/openapi.ts';

export * from '../../common/workers/classes.ts';
export { default } from './lazy.ts';
