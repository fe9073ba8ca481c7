export * from './batch-server.ts';
export * from './chat-server.ts';
export * from './folder.ts';
