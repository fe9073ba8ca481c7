import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Stored,
  defineFormat,
  described,
  fileError,
  hashOf,
  messageOf,
  shorten,
  strings,
  unlessUnfit,
  writeJsonFile,
  z,
} from '@swarph/base';
import { newRunId } from '@swarph/runs';

const MOST_KEPT = 200;
const LONGEST_TEXT = 500;
const MOST_FILES = 10;

/** Where one repository's knowledge is kept. */
export interface KnowledgeStore {
  /** `SWARPH_HOME`. */
  home: string;
  /** A repository's real path, or a benchmark's `owner/name`. */
  repository: string;
}

export const memoryFormat = defineFormat({
  name: 'memory',
  description: 'The outcome of some work on a repository. Work that did not run is not remembered.',
  version: 1,
  schema: z.object({
    at: described('ISO 8601.', z.string()),
    kind: z.enum(['trial', 'review', 'instance']),
    subject: described('The goal, or what was reviewed.', z.string()),
    outcome: described('Such as `verified` or `reject`.', z.string()),
    lesson: z.string(),
    files: strings,
    instance_id: z.optional(z.string()),
  }),
  maxMegabytes: 1,
});

export type Memory = Stored<typeof memoryFormat>;

const folderOf = ({ home, repository }: KnowledgeStore): string => join(home, 'knowledge', hashOf(repository));

/** Newest first. A file for each memory lets runs write at once with no lock. */
function listMemoryFiles(store: KnowledgeStore): string[] {
  const folder = folderOf(store);
  try {
    const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
    return names
      .sort()
      .reverse()
      .map((name) => join(folder, name));
  } catch (error) {
    throw fileError('read', folder, error);
  }
}

/** Knowledge is only a hint, so a fault of its store never stops the work or changes a verdict. */
export async function remember(
  store: KnowledgeStore,
  outcome: Omit<Memory, 'version' | 'at'>,
  warn: (message: string) => void,
): Promise<void> {
  const now = new Date();
  const memory: Memory = {
    version: memoryFormat.version,
    at: now.toISOString(),
    ...outcome,
    subject: shorten(outcome.subject, LONGEST_TEXT),
    lesson: shorten(outcome.lesson, LONGEST_TEXT),
    files: outcome.files.slice(0, MOST_FILES),
  };
  try {
    await writeJsonFile(join(folderOf(store), `${newRunId(now)}.json`), memory);
    for (const old of listMemoryFiles(store).slice(MOST_KEPT)) rmSync(old, { force: true });
  } catch (error) {
    warn(`The outcome was not remembered: ${messageOf(error)}`);
  }
}

/** Newest first. A damaged file is passed over, as knowledge is only a hint. */
export function readMemories(store: KnowledgeStore): Memory[] {
  return listMemoryFiles(store).flatMap((file) => unlessUnfit(() => memoryFormat.read(file)) ?? []);
}

/** Gives how many memories there were. */
export function forget(store: KnowledgeStore): number {
  const count = listMemoryFiles(store).length;
  try {
    rmSync(folderOf(store), { recursive: true, force: true });
  } catch (error) {
    throw fileError('write', folderOf(store), error);
  }
  return count;
}
