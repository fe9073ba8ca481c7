import type { PackFinding } from '../finding.ts';
import type { PackStructure } from '../structure/read-tasks.ts';
import { type Hit, type Rule, type RuleEntry, findingOf, worstHit } from '../structure/rule.ts';
import { contradictoryChecks, echoPasses, emptyReplyPasses } from './check-defects.ts';
import { conflictingCopy, nearCopy } from './copies.ts';
import { keyAgainstSchema } from './key-against-schema.ts';
import {
  brokenOptions,
  emptyOption,
  keyNotOffered,
  misplacedOption,
  repeatedOption,
  spreadsheetDate,
} from './option-defects.ts';
import { emptySlot, placeholder, unfilledInSystem } from './slots.ts';
import { cutOff, garbledIn, garbledText, missingMaterial, noQuestion, solutionLeftIn } from './text-defects.ts';

export const DEFECT_RULES: readonly Rule[] = [
  keyNotOffered,
  repeatedOption,
  emptyOption,
  spreadsheetDate,
  brokenOptions,
  misplacedOption,
  placeholder,
  emptySlot,
  missingMaterial,
  cutOff,
  noQuestion,
  garbledText,
  solutionLeftIn,
  nearCopy,
  conflictingCopy,
  keyAgainstSchema,
  contradictoryChecks,
  emptyReplyPasses,
  echoPasses,
];

/** Faults in options and text, and near copies. They belong to the schema gate, but none stops a run. */
export function findDefects(pack: PackStructure): PackFinding[] {
  const ofTasks = pack.tasks.flatMap((task) =>
    DEFECT_RULES.flatMap((rule) => {
      const hit = worstHit(rule, task, rule.find(task));
      return hit ? [findingOf(rule, task, hit)] : [];
    }),
  );
  return [
    ...inSystem(pack, placeholder, unfilledInSystem(pack)),
    ...inSystem(pack, garbledText, garbledIn(pack.system)),
    ...ofTasks,
  ];
}

function inSystem({ system }: PackStructure, { id, advice }: RuleEntry, hit: Hit | undefined): PackFinding[] {
  if (!hit) return [];
  const passage = hit.span ? ` in "system": ${system.plain.slice(hit.span.start, hit.span.end)}` : '';
  return [{ rule: id, severity: 'warning', message: hit.message + passage, advice, path: ['system'] }];
}
