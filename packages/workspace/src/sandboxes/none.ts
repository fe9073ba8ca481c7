import type { Driver } from './driver.ts';
import { linkNode, variablesFor } from './host-tools.ts';

/**
 * Standard input closes on a timeout, at the command's end, and when swarph dies in any way. The watcher then kills
 * the command's descendants, some of which may have left its process group, and last the group.
 */
const WATCHER = `
descendants() { for child in $(pgrep -P "$1"); do descendants "$child"; echo "$child"; done; }
exec 3<&0
{ read -r _ <&3; kill -9 $(descendants "$job"); kill -9 0; } >/dev/null 2>&1 &
wait "$job"`;

/** Commands run as the user, with a clean environment and nothing else in their way. */
export function noneDriver(): Driver {
  return {
    name: 'none',
    isIsolated: false,
    findObstacle: async () => (process.platform === 'win32' ? 'it needs bash. Run swarph under WSL.' : undefined),
    async start(plan) {
      linkNode(plan.folders.control);
      const env = variablesFor(plan, plan.folders);
      // A bare `&` would make the command ignore SIGINT, which test suites rely on.
      const watched = (script: string): string => `{ trap - INT QUIT; ${script}; } & job=$!${WATCHER}`;
      return {
        launch: (script) => ({
          program: 'bash',
          args: ['--norc', '-c', watched(script)],
          env,
          cwd: plan.folders.checkout,
          watchesInput: true,
        }),
      };
    },
  };
}
