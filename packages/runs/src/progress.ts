import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Stored, amount, count, defineFormat, described, z } from '@swarph/base';
import { RUN_KINDS } from './saved-runs.ts';

/** A folder in a run's own, which goes when the run ends. */
export const UNFINISHED = 'unfinished';
const PROGRESS_FILE = join(UNFINISHED, 'progress.json');

const progressSchema = z.object({
  label: described('A model, a configuration, or one piece of work.', z.string()),
  total: described('Null for work that is not counted.', z.nullable(count)),
  done: count,
  errors: count,
  usd: z.nullable(amount),
  status: described('What is being done now.', z.optional(z.string())),
  failed: described(
    'For a pack: the calls that got no reply, by cause. A call is its task and its repeat.',
    z.optional(z.array(z.object({ error: z.string(), calls: z.array(z.tuple([z.string(), count])) }))),
  ),
});

interface FirstProgress {
  theme: string;
  models: { calls: number }[];
}

export const progressFormat = defineFormat({
  name: 'run progress',
  description: 'How far a run has got. It is there while the run goes on, and after it was killed.',
  version: 3,
  schema: z.object({ kind: z.enum(RUN_KINDS), subject: z.string(), rows: z.array(progressSchema) }),
  migrations: {
    1: ({ theme, models }: FirstProgress) => ({
      kind: 'pack',
      subject: theme,
      rows: models.map(({ calls, ...row }) => ({ ...row, total: calls })),
    }),
    2: (progress: object) => progress,
  },
});

export type Progress = z.infer<typeof progressSchema>;
export type RunProgress = Stored<typeof progressFormat>;

export function writeProgress(folder: string, progress: Omit<RunProgress, 'version'>): void {
  const file = join(folder, PROGRESS_FILE);
  mkdirSync(join(folder, UNFINISHED), { recursive: true });
  writeFileSync(`${file}.new`, JSON.stringify({ version: progressFormat.version, ...progress }));
  renameSync(`${file}.new`, file);
}

/** Null once the run has ended. */
export function readProgress(folder: string): RunProgress | null {
  const file = join(folder, PROGRESS_FILE);
  return existsSync(file) ? progressFormat.read(file) : null;
}
