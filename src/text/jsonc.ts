// The library's one import of jsonc-parser. The build puts the parser itself in this module's place: see scripts/dist.js.
export { getLocation, type ParseError, printParseErrorCode, visit } from 'jsonc-parser';

export const JSONC_OPTIONS = { allowTrailingComma: true };
