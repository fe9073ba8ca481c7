// A pack's patterns and schemas are untrusted, and a short one can take years on a short reply.
import { type Context, Script, createContext } from 'node:vm';

const FIRST_LIMIT_MS = 1000;
const LEAST_LIMIT_MS = 40;
const MOST_TRIES = 3;

/** Halves each time that work outlasts it, so that a pack full of slow patterns does not cost a second for each. */
let limitMs = FIRST_LIMIT_MS;
let runner: { script: Script; context: Context } | undefined;

/** The result of `work`, or null if it ran out of time or threw. V8 can stop a script even inside a regular expression. */
export function withinTimeLimit<Result>(work: () => Result): Result | null {
  runner ??= { script: new Script('work()'), context: createContext({}) };
  const { script, context } = runner;
  for (let tries = 0, spentMs = 0; tries < MOST_TRIES && spentMs < LEAST_LIMIT_MS / 2; tries++) {
    const before = process.cpuUsage();
    try {
      context.work = work;
      return script.runInContext(context, { timeout: limitMs * 2 ** tries });
    } catch (error) {
      if ((error as { code?: string }).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') return null;
    } finally {
      context.work = undefined;
    }
    // On a busy machine the time may have gone to other processes. The work is then tried again.
    const { user, system } = process.cpuUsage(before);
    spentMs = (user + system) / 1000;
  }
  limitMs = Math.max(LEAST_LIMIT_MS, Math.floor(limitMs / 2));
  return null;
}
