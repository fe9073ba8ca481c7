import type { Finding } from '@swarph/base';
import { parsePatchFiles } from '@swarph/workspace';
import { findProductCode } from '../product-code.ts';
import { type StaticGate, readChange } from './change.ts';
import { configGate } from './config.ts';
import { disabledTestsGate } from './disabled-tests.ts';
import { duplicatesGate } from './duplicates.ts';
import { readmeGate } from './readme.ts';
import { scaffoldGate } from './scaffold.ts';
import { testIsolationGate } from './test-isolation.ts';
import type { Tree } from './tree.ts';
import { weakenedTestsGate } from './weakened-tests.ts';

const GATES: Record<string, readonly StaticGate[]> = {
  scaffold: [scaffoldGate],
  duplicates: [duplicatesGate],
  config: [configGate],
  readme: [readmeGate],
  tests: [weakenedTestsGate, disabledTestsGate, testIsolationGate],
};

export const STATIC_GATES: readonly string[] = Object.keys(GATES);

/** Warnings about what a patch adds or takes away. With the patched tree, copies and claims are checked against it too. */
export async function runStaticGates(patch: string, tree?: Tree): Promise<Finding[]> {
  const changed = parsePatchFiles(patch);
  const files = readChange(changed, tree ? await findProductCode(tree, changed) : new Set());
  const findings: Finding[] = [];
  for (const [gate, checks] of Object.entries(GATES)) {
    for (const check of checks) {
      for (const warning of await check(files, tree)) findings.push({ gate, severity: 'warning', ...warning });
    }
  }
  return findings;
}
