import type { Driver } from './driver.ts';
import { linkNode, variablesFor, withWatchdog } from './host-tools.ts';

/**
 * Reaches those that have left the command's process group. Parents go first, so that none reports a child's end or
 * goes on.
 */
const KILL_DESCENDANTS = `
descendants() { for child in $(pgrep -P "$1"); do echo "$child"; descendants "$child"; done; }
kill -9 $(descendants "$job")`;

/** Commands run as the user, with a clean environment and nothing else in their way. */
export function noneDriver(): Driver {
  return {
    name: 'none',
    isIsolated: false,
    findObstacle: async () => (process.platform === 'win32' ? 'it needs bash. Run swarph under WSL.' : undefined),
    async start(plan) {
      linkNode(plan.folders.control);
      const env = variablesFor(plan, plan.folders);
      return {
        launch: (script) => ({
          program: 'bash',
          args: ['--norc', '-c', withWatchdog(script, KILL_DESCENDANTS)],
          env,
          cwd: plan.folders.checkout,
        }),
      };
    },
  };
}
