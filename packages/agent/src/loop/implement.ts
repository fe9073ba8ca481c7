import { diffOf } from '@swarph/workspace';
import type { ToolContext } from '../tools/shell.ts';
import type { Ending, SessionOptions } from './session.ts';
import { type Failure, repairRequest } from './failure.ts';
import { LOOK_FIRST, wrapInTag } from './session.ts';
import { openSession } from './open-session.ts';
import type { Agent } from './agent.ts';

const MOST_REPAIRS = 3;

const SYSTEM = `You change a code repository so that it does what a task asks.
Paths are relative to the repository's root, where commands start. There is no network, and nothing can be installed.
Read the code first. Then make the smallest change that mends the cause, for every case of its kind, and try it.
Only changes to files count: the harness reads the diff and runs the tests itself, whatever you say. Do not commit.
When you are done, reply briefly, with no tool call.`;

export interface ImplementOptions extends Pick<SessionOptions, 'extraTools' | 'afterChange' | 'onCall'> {
  problem: string;
  diagnosis?: string;
  /** Paragraphs that follow the task, such as how the work will be checked. */
  notes?: readonly string[];
  /** Judges the checkout's diff by running things. Null is a pass. */
  verify(diff: string): Promise<Failure | null>;
  /** A pass in the journal is not trusted, since an earlier release may have asked for less. */
  verifiesPassAgain?: boolean;
  /** Gets each verdict, replayed ones too. */
  onVerified?(verdict: Pick<Implementation, 'diff' | 'failure'>): void;
  onStage?(stage: 'implement' | 'verify' | 'repair'): void;
}

export interface Implementation {
  diff: string;
  /** Null when the last verification passed. */
  failure: Failure | null;
  repairs: number;
  ending: Ending;
  /** A claim, never evidence. */
  finalMessage: string;
}

/** Lets a model make a change, verifies it, and asks for repairs until it passes or a limit is met. */
export async function implement(
  agent: Agent,
  toolContext: ToolContext,
  options: ImplementOptions,
): Promise<Implementation> {
  const { extraTools, afterChange, onCall } = options;
  const prompt = promptFor(options);
  const session = await openSession(agent, {
    system: SYSTEM,
    prompt,
    toolContext,
    mode: 'edit',
    extraTools,
    afterChange,
    onCall,
  });
  let last: Implementation | undefined;

  for (let repairs = 0; ; repairs += 1) {
    options.onStage?.(repairs === 0 ? 'implement' : 'repair');
    const { ending, text } = await session.work(last?.failure ? repairRequest(last.failure) : undefined);
    options.onStage?.('verify');
    const { value } = await agent.journal.step(
      'verification',
      async () => {
        const diff = await diffOf(toolContext.workspace);
        return { diff, failure: await options.verify(diff) };
      },
      (recorded) => recorded.failure !== null || !options.verifiesPassAgain,
    );
    options.onVerified?.(value);
    const wasAskedAlready = value.failure?.isMinor && last?.failure?.isMinor;
    last = { ...value, repairs, ending, finalMessage: text };
    if (
      !value.failure ||
      value.failure.isFinal ||
      wasAskedAlready ||
      repairs === MOST_REPAIRS ||
      ending.endsWith('-limit')
    )
      return last;
  }
}

function promptFor({ problem, diagnosis, notes = [] }: ImplementOptions): string {
  const advice = diagnosis
    ? [
        'Another engineer studied this, and left a diagnosis. Follow it, unless the code or a test shows it to be wrong.',
        wrapInTag('diagnosis', diagnosis),
      ]
    : [];
  return [wrapInTag('task', problem), ...advice, ...notes, LOOK_FIRST].join('\n\n');
}
