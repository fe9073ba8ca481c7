export * from './loop/index.ts';
export * from './gates/index.ts';
export * from './repository/index.ts';
