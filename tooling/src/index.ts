export * from './batch-server.ts';
export * from './chat-server.ts';
export * from './cli.ts';
export * from './folder.ts';
export * from './git-repo.ts';
export * from './packs.ts';
export * from './sandboxes.ts';
export * from './schemas.ts';
