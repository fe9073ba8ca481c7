import type { Pack } from '@swarph/engine';
import { findDefects } from './defects/find-defects.ts';
import { baselineFindings } from './discrimination/baseline-findings.ts';
import { type PackFinding, mergeWidespread } from './finding.ts';
import { findLeaks } from './leak/scan-leaks.ts';
import { packFileOf } from './pack-file.ts';
import { checkSchema } from './schema/check-schema.ts';
import { readTasks } from './structure/read-tasks.ts';
import { type SoundPart, isWaived, listWaivers, withoutWaived } from './waivers.ts';

/** All that the gates find in a pack with no model, waivers included. Paths lead into `pack`. No image is read. */
export function offlineFindings(pack: Pack): PackFinding[] {
  const { findings, part, pack: whole } = checkSchema(packFileOf(pack), { readsImages: false });
  if (!part) return findings;
  const ofBaselines = whole ? baselineFindings(whole) : [];
  return settleFindings(part, [...findings, ...checkContent(part), ...ofBaselines]);
}

/** Reads each task once, for its defects and its leaks. */
export function checkContent(part: SoundPart): PackFinding[] {
  const structure = readTasks(part.tasks, part.system ?? '');
  return [...findDefects(structure), ...findLeaks(structure, (rule, { task }) => isWaived(part, rule, task))];
}

/** Findings as a report gives them: less what is waived, with what is widespread said once, and with the waivers. */
export function settleFindings(part: SoundPart, findings: readonly PackFinding[]): PackFinding[] {
  return [...mergeWidespread(withoutWaived(part, findings), part.tasks.length), ...listWaivers(part)];
}
