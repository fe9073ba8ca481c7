import { homedir } from 'node:os';
import { type Env, messageOf, runProcess } from '@swarph/base';
import { ProviderError } from '../provider-error.ts';

const TIMEOUT_MS = 60_000;
/** `az` and `gcloud` hand out a token that they have stored until under four minutes of it are left. */
const KEPT_MS = 3 * 60_000;

/** A short-lived token that a command of the user's prints, such as one for Entra or Google Cloud. */
export class TokenCommand {
  /** Every token so far, so that each can be hidden. */
  readonly given = new Set<string>();
  readonly #command: readonly string[];
  readonly #env: Env;
  #latest: { token: Promise<string>; at: number } | undefined;

  constructor(command: readonly string[], env: Env) {
    this.#command = command;
    this.#env = env;
  }

  /** Calls that ask at the same time share one run. */
  token(): Promise<string> {
    if (!this.#latest || Date.now() - this.#latest.at > KEPT_MS) this.#latest = { token: this.#run(), at: Date.now() };
    return this.#latest.token;
  }

  async #run(): Promise<string> {
    const [program, ...args] = this.#command as [string, ...string[]];
    const fail = (reason: string): never => {
      throw new ProviderError('backend', `auth.command (${program}) gave no token: ${reason}. Run it to see why.`);
    };
    // Not in the working folder, which may be a stranger's repository.
    const options = { cwd: homedir(), env: this.#env, timeoutMs: TIMEOUT_MS, hasOwnGroup: true };
    const result = await runProcess(program, args, options).catch((error: unknown) => fail(messageOf(error)));
    if (result.timedOut) fail(`it took over ${TIMEOUT_MS / 1000} s`);
    // Its own words are not shown, as they may hold a secret that is unknown here.
    if (result.exitCode !== 0) fail(`it ended with ${result.signal ?? `exit code ${result.exitCode}`}`);
    const token = result.stdout.toString().trim();
    if (!/^[!-~]+$/.test(token)) fail('it must print the token and nothing else');
    this.given.add(token);
    return token;
  }
}
