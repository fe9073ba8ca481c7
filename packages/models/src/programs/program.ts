import type { Env } from '@swarph/base';
import type { ProgramEnding, Usage } from '../model.ts';
import type { ReasoningEffort } from '../current-models.ts';
import type { CacheTokens } from '../prices/cost.ts';
import type { Route } from './route.ts';

/** What is particular to one agent program. `call-program.ts` does the rest. */
export interface Program {
  /** The variables that hold its login and address. It gets no others but the system's own. */
  variables: RegExp;
  efforts: readonly ReasoningEffort[];
  /** Whether its own system text can be replaced. */
  takesSystem: boolean;
  /** Whether it can be given `mcpServer`, and so run commands in the sandbox. */
  takesMcpServer?: boolean;
  /** Paths in a checkout from which it would load hooks, servers or settings. Its copy lacks them. */
  withheld: readonly string[];
  howToLogIn: string;
  /** Throws if the user's setup leads somewhere that the program cannot be sent. `cwd` is where the user is. */
  findRoute?(env: Env, cwd: string): Route;
  launch(job: Job): Launch;
  /** Gives the function that adds each line that it prints to `output`. */
  reader(output: ProgramOutput): (event: unknown) => void;
  /** Adds what it left elsewhere, once it has ended. */
  readRest?(output: ProgramOutput, rest: { scratch: string; stderr: string }): void;
}

export interface Job {
  /** `answer` has no tools. No mode has the web. */
  mode: 'answer' | 'read' | 'edit';
  /** Undefined leaves the choice to the program. */
  model: string | undefined;
  effort: ReasoningEffort | undefined;
  /** Replaces the program's own system text. Undefined keeps it. */
  system: string | undefined;
  maxTurns: number;
  maxUsd: number | undefined;
  executable: string;
  env: Env;
  route: Route;
  /** Where it starts, and all that its tools may touch. */
  folder: string;
  /** A folder for our own files, out of its tools' reach. */
  scratch: string;
  /** In a checkout: the program that serves the tool `bash`, and the most that one call of it may take. */
  mcpServer?: { command: string; timeoutMs: number };
}

export interface Launch {
  args: string[];
  env?: Env;
  /** Written first, by absolute path. */
  files?: Record<string, string>;
  /** Arguments of a run that calls no model, and fails if the program cannot enforce the mode on this machine. */
  probe?: string[];
}

/** What a program has reported so far. */
export interface ProgramOutput {
  /** Its last words. */
  text: string;
  /** Replies of the model. */
  turns: number;
  toolCalls: number;
  /** Set when it reports that it has stopped, for a reason other than a failure. */
  ending?: ProgramEnding;
  failure?: ProgramFailure;
  truncated?: boolean;
  model?: string;
  usage?: Omit<Usage, 'estimated'> & { cache: CacheTokens };
  /** The program's own figure. */
  costUsd?: number;
  premiumRequests?: number;
}

export interface ProgramFailure {
  message: string;
  /** The HTTP status that the program met. */
  status?: number;
  /** When a spent usage limit comes back. */
  resetAt?: Date;
}

/** `--name=value` in one argument, so that no value can pass for a flag. Nothing, if there is no value. */
export function flag(name: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [`--${name}=${value}`];
}
