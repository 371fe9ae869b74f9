/** The same, with the MCP SDK and the OpenAPI document evaluated at the start. */
import '../../../functions/public/mcp.ts';
import '../../../functions/public/openapi.ts';

export { default } from './lazy.ts';
