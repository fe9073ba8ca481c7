export { SwarphError, codeOf, fileError, messageOf } from './errors.ts';
export { MEGABYTE, decodeText, readJsonFile, readTextFile, writeFileAtomically, writeJsonFile } from './files.ts';
export { type Env, swarphHome } from './home.ts';
export { VERSION, shippedPath } from './product.ts';
export { counted, dollars, listSome, quote, shorten, withCommas } from './text.ts';
export { groupBy, isRecord, sum, sumIfKnown } from './values.ts';
export { hashOf } from './hash.ts';
export { type JsonLine, readJsonLines } from './lines.ts';
export { refuseOutOfRange } from './range.ts';
