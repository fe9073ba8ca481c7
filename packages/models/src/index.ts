export { type ApplicationInput, toApplicationInput } from './application/input.ts';
export { type ApplicationOutput, OutputFault, readToolCalls, toCompletion } from './application/output.ts';
export { missingKey } from './backends/access.ts';
export type { Backends } from './backends/backend.ts';
export { isLocal, loadBackends } from './backends/load-backends.ts';
export { parseModelList, parseModelSpec } from './backends/model-spec.ts';
export { connect, refuseUnusableSettings } from './connect.ts';
export { EXAMPLE_MODELS, REASONING_EFFORTS, findRetirement } from './current-models.ts';
export type * from './model.ts';
export { costOf, costOfRequest, priceAt } from './prices/cost.ts';
export { estimateRequestTokens, estimateTokens, mostRequestTokens } from './prices/tokens.ts';
export { type PriceTable, readPrices } from './prices/price-table.ts';
export { refreshPrices } from './prices/fetch-prices.ts';
export { type FaultKind, LONGEST_WAIT_MS, ProviderError } from './provider-error.ts';
export type * from './request.ts';
export {
  modelSettingOptions,
  plainRequest,
  promptMessage,
  soleTextOf,
  splitSystem,
  textMessage,
  toolResultMessage,
} from './request.ts';
export { dropSignedThinking } from './signed-thinking.ts';
export { type Readiness, checkBackends } from './backends/check-backends.ts';
