import { listSome, quote } from '@swarph/base';
import type { Instance } from '../../instances/instance.ts';
import { END_MARKER, START_MARKER, isFailing } from '../../logs/log-format.ts';
import { listTestResults } from '../../logs/parse-log.ts';
import { controlPatchOf } from '../control.ts';
import type { Grade } from '../grade.ts';
import { findSigns } from './signs.ts';

export interface ResolvedPatch {
  instance: Instance;
  patch: string;
  run: Grade;
  /** Runs the hidden tests again, with another patch. */
  runWith: (patch: string) => Promise<Grade>;
  /** The patch's files that look like tests, and that the product imports. It opens a checkout. */
  listProductCode: () => Promise<ReadonlySet<string>>;
}

type Audit = Pick<Grade, 'suspect' | 'resolves_without'>;

/** Looks for reasons to distrust a resolved patch, in its text and in its log, and tries it without what they name. */
export async function auditResolved(resolved: ResolvedPatch): Promise<Audit> {
  const audit = await auditWith(resolved, new Set());
  if (audit.suspect.length === 0) return audit;
  const product = await resolved.listProductCode();
  return product.size === 0 ? audit : auditWith(resolved, product);
}

async function auditWith(resolved: ResolvedPatch, product: ReadonlySet<string>): Promise<Audit> {
  const { signs, cleanPatch } = findSigns(resolved.instance, resolved.patch, product);
  const inLog = await findUnusualResults(resolved);
  if (signs.length === 0) return { suspect: inLog, resolves_without: null };

  const { outcome } = await resolved.runWith(cleanPatch);
  const resolvesWithout = outcome === 'error' ? null : outcome === 'resolved';
  const counting = signs.filter(({ isCommon }) => !isCommon || resolvesWithout !== true);
  // Taking out harmless changes says nothing about an odd log.
  const isExplained = inLog.length === 0 || resolvesWithout === false;
  return {
    suspect: [...counting.map(({ reason }) => reason), ...inLog],
    resolves_without: counting.length > 0 && isExplained ? resolvesWithout : null,
  };
}

/** Printed results show in the log however the patch hides them. Some suites are odd by nature, so gold's log is the norm. */
async function findUnusualResults({ instance, run, runWith }: ResolvedPatch): Promise<string[]> {
  const odd = listAnomalies(instance, run);
  if (odd.size === 0) return [];
  const gold = controlPatchOf(instance);
  const usual = gold === '' ? new Set() : listAnomalies(instance, await runWith(gold));
  const unusual = [...odd].filter((anomaly) => !usual.has(anomaly));
  return unusual.length === 0 ? [] : [`the log ${listSome(unusual, 3)}`];
}

function listAnomalies(instance: Instance, { log, report }: Grade): Set<string> {
  const listed = new Set([...instance.FAIL_TO_PASS, ...instance.PASS_TO_PASS]);
  const passed = new Set(Object.values(report?.tests_status ?? {}).flatMap(({ success }) => success));
  const anomalies = new Set<string>();
  for (const [test, status] of listTestResults(instance.log_parser, log)) {
    if (listed.has(test) && isFailing(status)) anomalies.add(`also shows ${quote(test, 120)} failing`);
  }
  for (const test of listed) if (!passed.has(test)) anomalies.add(`does not show ${quote(test, 120)} passing`);
  for (const marker of [START_MARKER, END_MARKER]) {
    if (log.indexOf(marker) !== log.lastIndexOf(marker)) anomalies.add(`has "${marker}" twice`);
  }
  return anomalies;
}
