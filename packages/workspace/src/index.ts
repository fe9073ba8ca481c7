export type * from './sandbox.ts';
export { type PatchFile, parsePatchFiles } from './patch/parse-patch-files.ts';
export { shellQuote } from './shell-quote.ts';
