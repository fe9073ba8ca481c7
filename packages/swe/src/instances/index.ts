export type { Instance, Prediction } from './instance.ts';
