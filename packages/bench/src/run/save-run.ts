import { join } from 'node:path';
import { SwarphError, writeFileAtomically, writeJsonFile } from '@swarph/base';
import { ATTRIBUTION_FILE, RUN_FILE } from '@swarph/runs';
import type { RunReport } from './run-report.ts';
import { type RunTexts, TEXTS_FILE } from './run-texts.ts';

/** The report goes last, as it is what marks the run as saved. */
export async function saveRun(folder: string, report: RunReport, texts?: RunTexts): Promise<void> {
  if (texts) await writeFileAtomically(join(folder, TEXTS_FILE), JSON.stringify(texts));
  if (report.costs) await writeJsonFile(join(folder, ATTRIBUTION_FILE), report.costs);
  await writeJsonFile(join(folder, RUN_FILE), report);
}

/** The results are worth more than their copy, so a file that cannot be read or written only earns a warning. */
export async function orWarn<Result>(
  action: () => Result | Promise<Result>,
  warn: (cause: string) => void,
): Promise<Result | undefined> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    warn(error.message);
    return undefined;
  }
}
