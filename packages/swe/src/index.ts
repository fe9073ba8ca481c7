export type { Instance, Prediction } from './instances/instance.ts';
