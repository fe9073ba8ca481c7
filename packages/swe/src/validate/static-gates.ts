import { isManifest, isRunnerConfig, isTestFile } from '@swarph/agent';
import { type Finding, listSome, quote } from '@swarph/base';
import { listPatchPaths, parsePatchFiles } from '@swarph/workspace';
import { hiddenTestPaths } from '../grade/run-hidden-tests.ts';
import type { Instance } from '../instances/instance.ts';
import { findFixLeak } from './fix-leak.ts';

const TEST_SETTING = /^[-+].*("(pre|post)?test[^"]*":|addopts|testpaths|\[tool.pytest)/m;

/** What the JSON Schema cannot say. */
export function checkIntegrity(instance: Instance): RowFinding[] {
  const findings: RowFinding[] = [];
  const add = (rule: RowFinding['rule'], severity: RowFinding['severity'], message: string): void => {
    findings.push({ rule, severity, message });
  };
  const some = (texts: string[]): string =>
    listSome(
      texts.map((text) => quote(text, 120)),
      3,
    );

  for (const column of ['patch', 'test_patch'] as const) {
    if (instance[column].trim() !== '' && parsePatchFiles(instance[column]).length === 0) {
      add('schema/not-a-diff', 'error', `${column} changes no file. It must hold the text that \`git diff\` prints.`);
    }
  }
  if (instance.problem_statement.trim() === '')
    add('schema/no-issue', 'error', 'problem_statement is empty. Describe the bug.');
  if (instance.patch.trim() === '')
    add('schema/no-gold', 'warning', 'there is no gold patch, so nothing shows that it can be solved.');

  const kept = new Set(instance.PASS_TO_PASS);
  const inBoth = instance.FAIL_TO_PASS.filter((test) => kept.has(test));
  if (inBoth.length > 0)
    add('schema/test-in-both-lists', 'warning', `${some(inBoth)} cannot both fail and pass before the fix.`);

  const hidden = hiddenTestPaths(instance);
  const shared = listPatchPaths(instance.patch).filter((path) => hidden.has(path));
  if (shared.length > 0)
    add('schema/patches-overlap', 'warning', `both patches change ${some(shared)}, and grading undoes gold's part.`);
  const undone = parsePatchFiles(instance.patch)
    .filter(
      ({ path, text }) =>
        !hidden.has(path) &&
        (isManifest(path)
          ? TEST_SETTING.test(text)
          : isRunnerConfig(path) || isTestFile(path, text.replace(/^./gm, ''))),
    )
    .map(({ path }) => path);
  if (undone.length > 0)
    add(
      'schema/gold-protected',
      'warning',
      `gold changes ${some(undone)}, which a model's patch may not. Move that to test_patch.`,
    );
  return findings;
}

export function checkLeaks({ problem_statement: issue, patch }: Instance): RowFinding[] {
  const message = findFixLeak(issue, patch);
  return message ? [{ rule: 'leak/fix-in-issue', severity: 'warning', message }] : [];
}

export type InstanceGate = 'schema' | 'leak' | 'execution';

/** A finding on one instance, before it is given its place. */
export type RowFinding = Pick<Finding, 'rule' | 'severity' | 'message'>;
