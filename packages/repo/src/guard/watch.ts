import { type Finding, groupBy } from '@swarph/base';
import { type Workspace, findIgnored, git, tryGit } from '@swarph/workspace';
import { type IsAllowed, pathViolations, violation, violationIn } from './path-guard.ts';
import { type Entry, changesSince, takeSnapshot } from './snapshot.ts';

export interface GuardReport {
  violations: Finding[];
  /** Unknown once git's own files have been tampered with. */
  hasCommitted?: boolean;
}

const GIT_TIMEOUT_MS = 60_000;
/** The mode before, the mode after, and the path. */
const RAW_RECORD = /:(\d{6}) (\d{6}) [^\0]+\0([^\0]+)\0/g;

/** Detaches a checkout's HEAD, and notes how it is. The function that comes back judges all that has happened since. */
export function watchCheckout(workspace: Workspace, isAllowed: IsAllowed): Promise<() => Promise<GuardReport>> {
  return workspace.onHost(async ({ tree }) => {
    const start = (await git(['rev-parse', 'HEAD'], { cwd: tree, isOurs: true })).trim();
    await git(['update-ref', '--no-deref', 'HEAD', start], { cwd: tree, isOurs: true });
    const snapshot = await takeSnapshot(tree);

    return () =>
      workspace.onHost(async (baseline) => {
        const changes = await changesSince(snapshot, tree);
        const ignored = await findIgnored(
          baseline,
          changes.map(({ path }) => path),
        );
        const violations = pathViolations(changes, isAllowed, ignored);
        if (violations.some(({ file = '' }) => /^\.($|git($|\/))/.test(file))) return { violations };
        const stored = await storedEdits(tree, start, isAllowed);
        const byFile = groupBy([...violations, ...stored.violations], ({ file }) => file);
        return { ...stored, violations: [...byFile.values()].map(([first]) => first!) };
      });
  });
}

/** Edits that were staged or committed, and then undone in the files. This can only add to what the snapshot shows. */
async function storedEdits(tree: string, start: string, isAllowed: IsAllowed): Promise<GuardReport> {
  const options = { cwd: tree, env: { GIT_DIR: `${tree}/.git` }, isOurs: true, timeoutMs: GIT_TIMEOUT_MS };
  const raw = ['--raw', '-z', '--no-renames'];
  const [staged, committed] = await Promise.all([
    tryGit(['diff-index', '--cached', ...raw, start], options),
    tryGit(['log', '-m', '--format=', ...raw, `${start}..HEAD`], options),
  ]);
  if (staged.exitCode !== 0 || committed.exitCode !== 0) {
    return { violations: [violation('unreadable', '.git', 'Git cannot read it, so it cannot be checked.')] };
  }
  const records = [staged, committed].flatMap(({ stdout }) => [...stdout.toString().matchAll(RAW_RECORD)]);
  const changes = records.map(([, before, after, path]) => ({
    path: path!,
    before: entryOf(before!),
    after: entryOf(after!),
  }));
  const violations = changes.flatMap((change) => violationIn(change, isAllowed) ?? []);
  return {
    violations: violations.map((found) => ({ ...found, message: `In the index or a commit: ${found.message}` })),
    hasCommitted: committed.stdout.length > 0,
  };
}

function entryOf(gitMode: string): Entry | undefined {
  if (gitMode === '000000') return undefined;
  return { kind: gitMode.startsWith('100') ? 'file' : 'special', mode: Number.parseInt(gitMode.slice(3), 8) };
}
