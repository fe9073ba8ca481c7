export { knowledgeNotes, recall } from './knowledge/recall.ts';
export { type Memory, type Shelf, forget, memoriesOn, remember } from './knowledge/store.ts';
