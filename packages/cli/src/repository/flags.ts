import type { RepositoryOptions } from '@swarph/repo';
import { withProgress } from '../model-work.ts';
import { complain, confirmSetup, warn } from '../output.ts';

/** The options that commander names otherwise. */
export interface RepositoryFlags {
  env?: string;
  timeout?: number;
  verifyTimeout?: number;
  json?: boolean;
}

export type FlagsOf<Options> = Omit<Options, 'env'> & RepositoryFlags;

/** Runs work on the repository with its progress on show, and then says what went wrong beside the verdict. */
export async function runWithFlags<
  Flags extends RepositoryFlags,
  Report extends { warnings: string[]; errors: string[] },
>(
  { env, ...flags }: Flags,
  work: (options: Omit<Flags, 'env'> & RepositoryOptions) => Promise<Report>,
): Promise<Report> {
  const renamed = { envDir: env, verifyTimeoutSeconds: flags.verifyTimeout, confirmSetup };
  const report = await withProgress(flags, (controls) => work({ ...flags, ...renamed, ...controls }));
  report.warnings.forEach(warn);
  report.errors.forEach(complain);
  return report;
}
