export { slugOf } from '../registry/slug.ts';
export { checkDestination } from './destination.ts';
export { type ImportResult, importPack } from './import-pack.ts';
export type { ImportOptions } from './options.ts';
