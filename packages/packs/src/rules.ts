import { DEFECT_RULES } from './defects/find-defects.ts';
import { CRITIC_RULES } from './leak/critic-rules.ts';
import { LEAK_RULES } from './leak/scan-leaks.ts';

/** The rules that `meta.waive` may name. The others tell of a pack that cannot be run, or of a gate that did not run. */
export const WAIVABLE_RULES: readonly string[] = [
  ...[...DEFECT_RULES, ...LEAK_RULES, ...Object.values(CRITIC_RULES)].map(({ id }) => id),
  ...['no-system', 'repeated-prompt', 'unknown-field', 'no-answer-format', 'needs-judge'].map(
    (name) => `schema/${name}`,
  ),
  ...['file-name', 'repeated-theme', 'copy-across-packs', 'conflict-across-packs'].map((name) => `schema/${name}`),
  ...['trivial-baseline', 'flat', 'inconclusive', 'suspect-key', 'rubric-always-met'].map(
    (name) => `discrimination/${name}`,
  ),
];
