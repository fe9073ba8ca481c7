export * from './chat-server.ts';
export * from './folder.ts';
