export { createLister, readHistory } from './listing.ts';
export { filesIn } from './saved-run.ts';
export { startViewer } from './server.ts';
