/** The routes that need no login. */

/** They run the models, and change nothing even when they take a POST. */
export const ASKING_PATHS = ['/api/ask', '/api/qald', '/api/text2sparql'];

export const OPEN_DATA_PATHS = ['/api/health', '/api/openapi.json', '/api/progress', '/api/datasets/*'];

/** It also asks, but the protocol has a server refuse other origins. */
export const MCP_PATH = '/mcp';
