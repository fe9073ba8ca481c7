import { shorten } from '@swarph/base';

/** Lines that state an error, the most informative kind first. */
const ERROR_LINES = [
  /: (command )?not found$|No module named |Cannot find (module|package) /,
  // An exception, perhaps after pytest's prefix.
  /^(E +|INTERNALERROR> )?[\w.]*(Error|Exception|Warning)( \[\w+\])?: \S/,
  // Compilers and package managers.
  /^(error(\[\w+\])?|ERROR|panic): \S|^\S+\.go:\d+:\d+: |\bERR_[A-Z_]+ /,
];

/** The line of a log that best says why it failed. The last line is often only a count or a hint. */
export function findCause(log: string): string | undefined {
  // TAP turns what a test file prints into comments.
  const lines = log.split('\n').map((line) => line.trim().replace(/^# +/, ''));
  for (const pattern of ERROR_LINES) {
    const line = lines.find((text) => pattern.test(text));
    if (line) return shorten(line.replace(/^E +/, ''), 300);
  }
  return undefined;
}
