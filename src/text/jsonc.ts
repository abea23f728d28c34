// The library's one import of jsonc-parser. In the package this module holds the parser itself: see scripts/dist.js.
export { getLocation, type ParseError, printParseErrorCode, visit } from 'jsonc-parser';

export const JSONC_OPTIONS = { allowTrailingComma: true };
