export * from './instances/index.ts';
export * from './grade/index.ts';
export * from './validate/index.ts';
export * from './ladder/index.ts';
export * from './rubric/index.ts';
export * from './solve/index.ts';
export { type ServeOptions, serveQueue } from './queue/serve.ts';
