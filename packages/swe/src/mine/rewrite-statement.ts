// Has a model write a commit's statement as a bug report.
import { keepEnds, wrapInTag } from '@swarph/agent';
import { plainRequest } from '@swarph/models';
import { NoReply, type Run, withCalls, withKeys } from '@swarph/runs';
import type { Instance } from '../instances/instance.ts';
import { type StatementFacts, checkProse } from './check-statement.ts';

const MOST_PATCH_CHARACTERS = 8000;
const SYSTEM = `You write the issue that a user would have filed before a change to a code repository.
The user knows what they did and saw, and has not read the source. Say what happens, and what should happen, with a small example in a code block.
Give no cause, do not say how to change the code, and quote none of the change.
Reply with the issue alone: a title, and under 200 words.`;

/** A report that is not fair is asked for once more, with the objection. Undefined if the second is not fair either. */
export async function rewriteStatement(
  run: Run,
  change: Instance,
  message: string,
  facts: StatementFacts,
): Promise<string | undefined> {
  const { newNames, internalNames } = facts;
  const parts = [
    wrapInTag('commit_message', message),
    wrapInTag('change', keepEnds(change.patch, MOST_PATCH_CHARACTERS)),
    wrapInTag('tests', keepEnds(change.test_patch, MOST_PATCH_CHARACTERS)),
    ...(newNames.length > 0
      ? [`The tests rely on these new names, so the issue must give each: ${newNames.join(', ')}.`]
      : []),
    ...(internalNames.length > 0 ? [`The issue must not name these: ${internalNames.join(', ')}.`] : []),
  ];
  const report = await ask(run, change, parts.join('\n\n'));
  const objection = checkProse(report, facts);
  if (!objection) return report;

  const fault =
    objection.reason === 'needs-name' ? `it does not give ${objection.detail}` : objection.detail || 'it is too short';
  const again = [...parts, wrapInTag('rejected_issue', report), `That issue was rejected, as ${fault}. Write another.`];
  const second = await ask(run, change, again.join('\n\n'));
  return checkProse(second, facts) ? undefined : second;
}

/** The reply is cached, as any is. */
async function ask(run: Run, change: Instance, prompt: string): Promise<string> {
  const model = run.models[0]!;
  const calls = withKeys([
    { model, taskId: change.instance_id, repeat: 0, request: plainRequest({ system: SYSTEM, prompt }, model.settings) },
  ]);
  let outcome: { reply: string } | { error: string } = { error: 'no reply' };
  const account = { subject: change.instance_id, step: 'statement' };
  await withCalls(run, { calls, account, onOutcome: (_call, given) => (outcome = given) }, (pending) => pending.make());
  return replyIn(outcome);
}

function replyIn(outcome: { reply: string } | { error: string }): string {
  if ('error' in outcome) throw new NoReply(outcome.error);
  return outcome.reply.trim();
}
