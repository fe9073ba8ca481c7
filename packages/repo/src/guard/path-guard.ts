import { type Finding, SwarphError, quote } from '@swarph/base';
import picomatch from 'picomatch';
import type { Change } from './snapshot.ts';

export type IsAllowed = (path: string) => boolean;

/** What `git status`, `add` and `commit` write. None of it names a program; what it holds is checked apart. */
const GIT_BOOKKEEPING =
  /^\.git\/(index|HEAD|ORIG_HEAD|AUTO_MERGE|COMMIT_EDITMSG|logs\/(HEAD|refs\/stash)|objects\/[\da-f]{2}\/[\da-f]{38,62})$/;
const GIT_FILES = /(^|\/)\.git(modules)?(\/|$)/i;
/** The executable, setuid, setgid and sticky bits. The others follow the umask of whatever saved the file. */
const SIGNIFICANT_MODE_BITS = 0o7100;

/** A pattern that names a folder covers all that is in it, and one that starts with `!` takes paths away. */
export function allowing(patterns: readonly string[]): IsAllowed {
  const outside = patterns.find((pattern) => /^!?(\/|$)|(^|[!/])\.\.(\/|$)/.test(pattern));
  if (outside !== undefined) {
    throw new SwarphError(`--allow ${quote(outside)}: give a path from the repository's root, such as 'src/**'.`);
  }
  const matcher = (globs: readonly string[]): IsAllowed => {
    const paths = globs.map((glob) =>
      glob
        .replace(/^\.\/(?=.)/, '')
        .replace(/\/$/, '')
        .replace(/^\.$/, '**'),
    );
    const covered = paths.flatMap((path) => (picomatch.scan(path).isGlob ? path : [path, `${path}/**`]));
    return picomatch(covered, { dot: true });
  };
  const isGiven = matcher(patterns.filter((pattern) => !pattern.startsWith('!')));
  const isTaken = matcher(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)));
  return (path) => isGiven(path) && !isTaken(path);
}

export function violation(rule: string, file: string, message: string): Finding {
  return { gate: 'guard', rule: `guard/${rule}`, severity: 'error', message, file };
}

export function violationIn({ path, before, after }: Change, isAllowed: IsAllowed): Finding | undefined {
  if (after?.kind === 'unreadable') return violation('unreadable', path, 'It cannot be read, so it cannot be checked.');
  if (GIT_FILES.test(path)) return violation('git-state', path, "Git's own files may never be changed.");
  if (after?.kind === 'link' || after?.kind === 'special') {
    return violation('not-a-file', path, 'A symbolic link, pipe or device may never be made.');
  }
  if (!isAllowed(path)) {
    const what = before && after ? 'changed' : after ? 'created' : 'deleted';
    return violation('outside-allow', path, `It was ${what}, and is not among the allowed paths.`);
  }
  const modeBefore = before?.kind === 'file' ? before.mode : (after?.mode ?? 0) & 0o777;
  const hasNewMode = after?.kind === 'file' && ((modeBefore ^ after.mode) & SIGNIFICANT_MODE_BITS) !== 0;
  return hasNewMode ? violation('mode', path, "A file's mode may never be changed.") : undefined;
}

/** A folder that comes or goes is judged by its files. An ignored file is never in the patch, so it sways nothing. */
function isHarmless({ path, before, after }: Change, ignored: ReadonlySet<string>): boolean {
  if ((before ?? after)?.kind === 'folder' && !(before && after)) return true;
  const isPlainFile = [before, after].every((entry) => entry === undefined || entry.kind === 'file');
  return isPlainFile && (GIT_FILES.test(path) ? GIT_BOOKKEEPING.test(path) : ignored.has(path));
}

export function pathViolations(
  changes: readonly Change[],
  isAllowed: IsAllowed,
  ignored: ReadonlySet<string>,
): Finding[] {
  return changes
    .filter((change) => !isHarmless(change, ignored))
    .flatMap((change) => violationIn(change, isAllowed) ?? []);
}
