import { join } from 'node:path';
import { isRecord, readJsonFile, writeFileAtomically } from '@swarph/base';
import type { ValidationBatch } from '@swarph/bench';
import {
  type FormatOptions,
  batchJson,
  validationGithub,
  validationJunit,
  validationMarkdown,
  validationSarif,
} from '@swarph/report';
import { type OutOptions, openOutFolder } from '@swarph/runs';

export type Format = 'text' | 'json' | 'github' | 'markdown' | 'sarif' | 'junit';

type Writer = (batch: ValidationBatch, options: FormatOptions) => string;

export const CI_FORMATS: Record<Exclude<Format, 'text' | 'json'>, Writer> = {
  github: validationGithub,
  markdown: validationMarkdown,
  sarif: validationSarif,
  junit: validationJunit,
};

const FILES: Record<string, Writer> = {
  'validation.json': (batch) => batchJson(batch, false),
  'validation.md': validationMarkdown,
  'validation.sarif': validationSarif,
  'validation.xml': validationJunit,
};

const MAX_REPORT_MEGABYTES = 256;

/** An earlier validation's reports are replaced. A dataset's split has the same name, and must not be. */
export function checkReportsFolder(options: OutOptions): void {
  openOutFolder(options, { kind: 'validation', continuesRunIn: holdsReports });
}

function holdsReports(folder: string): boolean {
  const stored = readJsonFile(join(folder, 'validation.json'), MAX_REPORT_MEGABYTES);
  if (Array.isArray(stored)) return stored.every((report) => isRecord(report) && 'gates' in report);
  return isRecord(stored) && stored.ok === false && Array.isArray(stored.errors);
}

export async function writeReports(folder: string, batch: ValidationBatch, options: FormatOptions): Promise<void> {
  for (const [name, write] of Object.entries(FILES)) {
    await writeFileAtomically(join(folder, name), `${write(batch, options)}\n`);
  }
}
