import type { ProcessResult } from '@swarph/base';
import { type FaultKind, ProviderError } from '../provider-error.ts';
import type { ProgramFailure, ProgramOutput } from './program.ts';

interface Rule {
  kind: FaultKind;
  cause: string;
  statuses?: readonly number[];
  words: RegExp;
  advice?: string;
}

const SPENT: Rule = {
  kind: 'backend',
  cause: 'the usage limit is reached',
  statuses: [402],
  words:
    /usage limit|hit your .{0,40}limit|(?<!rate.)limit reached|quota|credit balance|out of .{0,20}(credits|usage)|budget.{0,10}exceeded/i,
  advice: 'Wait for the reset or add credit, then run the same command again.',
};
const LOGGED_OUT: Rule = {
  kind: 'backend',
  cause: 'the login is missing or was refused',
  statuses: [401, 403],
  words: /not logged in|\/login|api.key|auth method|authenticat|unauthorized/i,
};
const TOO_LONG: Rule = {
  kind: 'request',
  cause: 'the request is too long',
  words: /prompt is too long|context.(window|length)|input token count/i,
};

/** The first rule that applies decides. A program retries by itself, so what it reports has already outlasted that. */
const RULES: readonly Rule[] = [
  {
    kind: 'backend',
    cause: 'this release of the program cannot be run as swarph needs',
    words: /unknown (option|arguments?|configuration field)|unexpected argument/i,
    advice: 'Update it; docs/reference/agents.md names the releases that were tested.',
  },
  SPENT,
  { kind: 'rate-limit', cause: 'rate limited', statuses: [429, 529], words: /rate.limit|overloaded/i },
  LOGGED_OUT,
  {
    kind: 'model',
    cause: 'the model is not available',
    statuses: [404],
    words: /model.{0,80}(not (found|available|supported)|not exist)|Requested entity was not found/i,
    advice: 'Check its id, written id:program.',
  },
  TOO_LONG,
];

const STACK_FRAME = /^\s+at /;
const QUOTED_LINES = 3;

function ruleFor({ message, status = 0, resetAt }: ProgramFailure): Rule | undefined {
  if (resetAt) return SPENT;
  return RULES.find(({ statuses, words }) => statuses?.includes(status) === true || words.test(message));
}

export function isTooLong(failure: ProgramFailure | undefined): boolean {
  return failure !== undefined && ruleFor(failure) === TOO_LONG;
}

/** Why a program gave no result. `quote` makes its words fit to show. */
export function programFault(
  { name, howToLogIn, quote }: { name: string; howToLogIn: string; quote: (text: string) => string },
  output: ProgramOutput,
  exit: ProcessResult,
): ProviderError {
  // Trying again starts from nothing, so it is worth it only while nothing has been paid for.
  const otherwise = output.turns === 0 ? 'transient' : 'request';
  if (exit.timedOut && !output.failure) return new ProviderError(otherwise, `${name} gave no reply in time.`);

  const failure = output.failure?.message ? output.failure : { message: errorTextOf(exit.stderr) };
  const said = quote(failure.message);
  const rule = ruleFor(failure);
  if (!rule) {
    const isRefusal = failure.status === 400 || failure.status === 422;
    const end = exit.signal ? `was killed by ${exit.signal}` : `ended with exit code ${exit.exitCode}`;
    return new ProviderError(isRefusal ? 'request' : otherwise, `${name} ${end} and no result${said && ` (${said})`}.`);
  }
  const advice = rule === LOGGED_OUT ? howToLogIn : rule.advice;
  const message = [`${rule.cause} (${name}: ${said}).`, advice].filter(Boolean).join(' ');
  return new ProviderError(rule.kind, message, { resetAt: failure.resetAt });
}

/** The last line that speaks of an error, else the last lines. Warnings and usage text may surround it. */
export function errorTextOf(stderr: string): string {
  const lines = stderr.split('\n').filter((line) => line.trim() && !STACK_FRAME.test(line));
  return lines.findLast((line) => /error:|^unknown arg/i.test(line)) ?? lines.slice(-QUOTED_LINES).join(' ');
}
