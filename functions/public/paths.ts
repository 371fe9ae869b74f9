/** The routes that need no login. */

/** They run the models, and change nothing even when they take a POST. */
export const ASKING_PATHS = ['/api/ask', '/api/qald', '/api/text2sparql'];

/** Downloads are open too, and have their own guards. */
export const OPEN_DATA_PATHS = ['/api/health', '/api/openapi.json', '/api/progress'];

/** It also asks, but the protocol has a server refuse other origins. */
export const MCP_PATH = '/mcp';
