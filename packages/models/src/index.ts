export { missingKey } from './backends/access.ts';
export type { Backends } from './backends/backend.ts';
export { isUserDefined, loadBackends } from './backends/load-backends.ts';
export { parseModelList, parseModelSpec } from './backends/model-spec.ts';
export { connect } from './connect.ts';
export type * from './model.ts';
export { costOf, estimateTokens } from './prices/cost.ts';
export { type PriceTable, type StoredPrice, readPrices, refreshPrices } from './prices/price-table.ts';
export { type FaultKind, ProviderError } from './provider-error.ts';
