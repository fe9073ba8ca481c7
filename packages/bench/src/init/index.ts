export { DEFAULT_THEME, type InitOptions, type InitResult, initProject } from './init-project.ts';
export { type Provider, listProviders } from './providers.ts';
export { readDotEnv } from './read-dot-env.ts';
export { keyFault } from './save-key.ts';
