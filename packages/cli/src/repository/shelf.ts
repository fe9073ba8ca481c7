import { type Shelf, findRepository } from '@swarph/agent';
import { swarphHome } from '@swarph/base';

export interface KnowledgeFlags {
  path?: string;
  repo?: string;
  json?: boolean;
}

export async function shelfOf({ path, repo }: KnowledgeFlags): Promise<Shelf> {
  return repo === undefined
    ? (await findRepository(path)).shelf
    : { home: await swarphHome(process.env), repository: repo };
}
