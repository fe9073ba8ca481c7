/**
 * Runs `script` beside a watcher of standard input, which closes on a timeout, at the command's end, and when swarph
 * dies in any way. The watcher then runs `killTree`, in which `$job` is the command, and kills the process group.
 */
export function withLifeline(script: string, killTree: string = ':'): string {
  // Without the trap, `&` would make the command ignore SIGINT, which test suites rely on.
  return `
{ trap - INT QUIT; ${script}; } &
job=$!
exec 3<&0
{ read -r _ <&3; ${killTree}; kill -9 0; } >/dev/null 2>&1 &
wait "$job"`;
}
