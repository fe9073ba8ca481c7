import type { Execution } from '@swarph/workspace';
import { keepEnds, keepFailures } from '../tools/long-output.ts';
import { wrapInTag } from './session.ts';

export type FailureClass = 'build' | 'test' | 'missing-artifact' | 'dependency' | 'timeout';

/** Why a change did not pass, from what the harness ran. */
export interface Failure {
  class: FailureClass;
  summary: string;
  output: string;
  /** Worth one request, but no evidence that the fix is wrong. */
  isMinor?: boolean;
  /** No edit could change it, so no repair is asked for. */
  isFinal?: boolean;
  /** The change is shown to fix the problem, and fails for something else that it broke. */
  fixesProblem?: boolean;
}

const MOST_EVIDENCE_CHARACTERS = 6000;
const MOST_PATCH_CHARACTERS = 12_000;

/** What interpreters and compilers print, and never a bare word such as "missing". The first that fits decides. */
const SIGNS: readonly [FailureClass, RegExp][] = [
  ['build', /^[#E\s]{0,12}(SyntaxError|IndentationError|TabError): |\berror TS\d+: |^error\[E\d+\]: /m],
  ['build', /\[build failed\]$|COMPILATION ERROR|ImportError: cannot import name /m],
  ['missing-artifact', /Cannot find module '(\.{1,2})?\//],
  ['dependency', /No module named '|Cannot find (module|package) '|: command not found$|no required module provides/m],
];

export function classifyFailure(
  summary: string,
  { exitCode, output }: Pick<Execution, 'exitCode' | 'output'>,
): Failure {
  const kind = exitCode === null ? 'timeout' : (SIGNS.find(([, sign]) => sign.test(output))?.[0] ?? 'test');
  return { class: kind, summary, output: keepFailures(output.trim(), MOST_EVIDENCE_CHARACTERS) };
}

export const NO_CHANGE: Failure = { class: 'missing-artifact', summary: 'No source file has changed.', output: '' };

const ADVICE: Record<FailureClass, string> = {
  build: 'The code does not load or compile. Open the place that the error names, and mend only that.',
  test: 'Set what was expected beside what happened. Where your change is at fault, mend the source, not the tests. The output outranks any plan.',
  'missing-artifact':
    'Read the files concerned, then make what is missing with your tools. A reply alone changes nothing.',
  dependency:
    'Something cannot be imported or found, and nothing can be installed. Correct the name, or use what the project already has.',
  timeout: 'It did not end in time. Look for an endless loop or wait in your change, and keep the change small.',
};

export function describeFailure({ summary, output }: Failure): string {
  return output ? `${summary}\n\n${wrapInTag('output', output)}` : summary;
}

/** The paragraphs that show a model an earlier attempt, and why it failed. */
export function describeFailedPatch(patch: string, failure: Failure): string[] {
  return [
    wrapInTag('failed_patch', keepEnds(patch, MOST_PATCH_CHARACTERS) || 'No file was changed.'),
    describeFailure(failure),
  ];
}

/** What the stronger model of a cascade is told. */
export function describeTakeover(patch: string, failure: Failure): string[] {
  return [
    'Another model tried this first. Its work has been undone, and may have been partly right.',
    ...describeFailedPatch(patch, failure),
  ];
}

export function repairRequest(failure: Failure): string {
  return `The harness checked your work, and it does not pass (${failure.class}). ${describeFailure(failure)}\n\n${ADVICE[failure.class]}`;
}
