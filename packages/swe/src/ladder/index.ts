export { ladderInstances } from './ladder-instances.ts';
