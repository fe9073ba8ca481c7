import { NoReply } from '@swarph/runs';
import type { ToolContext } from '../tools/shell.ts';
import { keepEnds } from '../tools/long-output.ts';
import type { Tool } from '../tools/tool.ts';
import { type Failure, describeFailedPatch } from './failure.ts';
import { LOOK_FIRST, wrapInTag } from './session.ts';
import { openSession } from './open-session.ts';
import type { Agent } from './agent.ts';

/** About three times what the prompt asks for. Every turn of the implementer pays for it again. */
const MOST_DIAGNOSIS_CHARACTERS = 12_000;

const SYSTEM = `You diagnose problems in a code repository. A less able model will carry out your plan, and will see only the task and your final message.
The repository is read-only, and commands start in its root. Read the code, and run it where that settles a doubt; scratch files can go in $TMPDIR.
Trace the symptom back to where it starts, and check what else depends on that code.
Then reply with no tool call, in under 600 words and in two parts:
ROOT CAUSE: the file and function, and why they go wrong.
FIX PLAN: numbered edits, each with its file, its place and the exact new code; then the cases that must keep working.`;

export interface DiagnoseOptions {
  problem: string;
  extraTools?: readonly Tool[];
  /** For a second diagnosis. */
  failed?: { diagnosis: string; patch: string; failure: Failure };
}

/** A root cause and a fix plan. The workspace must be one whose changes are thrown away. */
export async function diagnose(
  agent: Agent,
  toolContext: ToolContext,
  { problem, extraTools, failed }: DiagnoseOptions,
): Promise<string> {
  const parts = [wrapInTag('task', problem)];
  if (failed) {
    parts.push(
      'A first try failed, and has been undone. Its diagnosis may be what was wrong: explain the failure from the evidence, then give a whole new plan.',
      wrapInTag('first_diagnosis', failed.diagnosis),
      ...describeFailedPatch(failed.patch, failed.failure),
    );
  }
  const session = await openSession(agent, {
    system: SYSTEM,
    prompt: [...parts, LOOK_FIRST].join('\n\n'),
    toolContext,
    mode: 'read',
    extraTools,
  });
  const { text, ending } = await session.work();
  if (!text.trim())
    throw new NoReply(`${agent.model.spec.label} gave an empty diagnosis (${ending}), so there is no hybrid result.`);
  return boundDiagnosis(text);
}

export function boundDiagnosis(text: string): string {
  return keepEnds(text.trim(), MOST_DIAGNOSIS_CHARACTERS);
}
