import { type Workspace, git, splitAtNul, tryGit } from '@swarph/workspace';
import type { PatchFinding } from '../../gates/finding.ts';
import { type IsAllowed, pathViolations, violation } from './path-guard.ts';
import { changesSince, takeSnapshot } from './snapshot.ts';

export interface GuardReport {
  violations: PatchFinding[];
  /** Unknown once git's own files have been tampered with. */
  hasCommitted?: boolean;
}

const GIT_TIMEOUT_MS = 60_000;

/** Detaches a checkout's HEAD, and notes how it is. The function that comes back judges all that has happened since. */
export function watchCheckout(workspace: Workspace, isAllowed: IsAllowed): Promise<() => Promise<GuardReport>> {
  return workspace.onHost(async ({ tree }) => {
    const start = (await git(['rev-parse', 'HEAD'], { cwd: tree, isOurs: true })).trim();
    await git(['update-ref', '--no-deref', 'HEAD', start], { cwd: tree, isOurs: true });
    const snapshot = await takeSnapshot(tree);

    return () =>
      workspace.onHost(async () => {
        const violations = pathViolations(await changesSince(snapshot, tree), isAllowed);
        if (violations.some(({ file = '' }) => /^\.($|git($|\/))/.test(file))) return { violations };
        const stored = await storedEdits(tree, start, isAllowed);
        const known = new Set(violations.map(({ file }) => file));
        return { ...stored, violations: [...violations, ...stored.violations.filter(({ file }) => !known.has(file))] };
      });
  });
}

/** Edits that were staged or committed, and then undone in the files. This can only add to what the snapshot shows. */
async function storedEdits(tree: string, start: string, isAllowed: IsAllowed): Promise<GuardReport> {
  const options = { cwd: tree, env: { GIT_DIR: `${tree}/.git` }, isOurs: true, timeoutMs: GIT_TIMEOUT_MS };
  const names = ['--name-only', '-z', '--no-renames'];
  const [staged, committed] = await Promise.all([
    tryGit(['diff-index', '--cached', ...names, start], options),
    tryGit(['log', '-m', '--format=', ...names, `${start}..HEAD`], options),
  ]);
  if (staged.exitCode !== 0 || committed.exitCode !== 0) {
    return { violations: [violation('unreadable', '.git', 'Git cannot read it, so it cannot be checked.')] };
  }
  const paths = new Set([staged, committed].flatMap(({ stdout }) => splitAtNul(stdout.toString())));
  const message = 'An edit to it was staged or committed, and it is not among the allowed paths.';
  return {
    violations: [...paths].filter((path) => !isAllowed(path)).map((path) => violation('outside-allow', path, message)),
    hasCommitted: committed.stdout.length > 0,
  };
}
