export { SwarphError, codeOf, fileError, messageOf, unlessUnfit } from './errors.ts';
export { alreadyThere, checkDestination } from './destination.ts';
export {
  MEGABYTE,
  decodeText,
  isFolder,
  readJsonFile,
  readTextFile,
  writeFileAtomically,
  writeJsonFile,
} from './files.ts';
export {
  type Finding,
  type GateStatus,
  type Outcome,
  type Severity,
  findingSchema,
  gateStatusSchema,
  outcomeSchema,
} from './finding.ts';
export { hasVerdict, isGraveRule, isResolved, judgeGate, worstOf } from './verdicts.ts';
export { selectByPattern } from './select.ts';
export { type Env, swarphHome } from './home.ts';
export { VERSION, shippedPath } from './product.ts';
export {
  anyOf,
  counted,
  detached,
  dollars,
  listSome,
  percent,
  quote,
  refined,
  refinedShare,
  shorten,
  withCommas,
} from './text.ts';
export { groupBy, isRecord, sum, sumCosts, sumIfKnown } from './values.ts';
export { hashOf } from './hash.ts';
export { type JsonLine, isUtf16File, readJsonLines } from './lines.ts';
export {
  type OptionSchema,
  type OptionSchemas,
  type OptionsOf,
  callback,
  checkOptions,
  hostOptions,
  numberIn,
  refuseOutOfRange,
  textList,
} from './options.ts';
export { type Format, type Stored, amount, count, defineFormat, described, fraction, strings } from './format.ts';
export * as z from 'zod/mini';
export { finishAll, forEachConcurrently } from './pool.ts';
export {
  type ProcessOptions,
  type ProcessResult,
  findOnPath,
  requireOutput,
  runProcess,
  searchPath,
  shellQuote,
  shellWord,
} from './process.ts';
export { HttpStatusError, readBody, requestBytes } from './http.ts';
export { type Proxy, findProxy } from './proxy.ts';
export { type HttpRequest, type HttpResponse, type Transport, openTransport } from './transport.ts';
