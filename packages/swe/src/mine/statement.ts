// The text that a model is given for a mined instance, and whether it is enough to solve the task from.
import { posix } from 'node:path';
import { keepEnds, wrapInTag } from '@swarph/agent';
import { plainRequest } from '@swarph/models';
import { NoReply, type Run, withCalls, withKeys } from '@swarph/runs';
import { parsePatchFiles } from '@swarph/workspace';
import type { Instance } from '../instances/instance.ts';
import { codeOf } from '../validate/fix-leak.ts';
import { findWords } from './history.ts';

const MOST_PATCH_CHARACTERS = 8000;
const SYSTEM = `You write the issue that a user would have filed before a change to a code repository.
Say what happens, and what should happen, with a small example. Do not say how to change the code, and quote none of the change.
Reply with the issue alone: a title, and under 200 words.`;

type Change = Pick<Instance, 'instance_id' | 'repo' | 'base_commit' | 'patch' | 'test_patch'>;

const namesIn = (text: string): string[] => text.match(/[A-Za-z_]\w{2,}/g) ?? [];

/** The names that the fix brings in and the hidden tests use. No one could guess them from the code. */
export async function findNewNames({ repo, base_commit, patch, test_patch }: Change): Promise<string[]> {
  const addedCode = (diff: string): string[] =>
    codeOf(
      diff.split('\n').filter((line) => /^\+(?!\+\+ )/.test(line)),
      '+',
    );
  const code = parsePatchFiles(patch).filter(({ path }) => !/\.(md|rst|txt)$/.test(path));
  const newFiles = code.filter(({ status }) => status === 'added').map(({ path }) => posix.parse(path).name);
  const written = [...newFiles, ...code.flatMap(({ text }) => addedCode(text))].join('\n');
  // A method that the fix only calls belongs to the language, or to a library.
  const brought = new Set(namesIn(written.replace(/\.\w+\(/g, '(')));
  // Imports count here, and what a test calls itself does not.
  const used = test_patch
    .split('\n')
    .filter((line) => /^\+(?!\+\+ |\s*(#|\/\/|def test|(it|test|describe)\())/.test(line));
  const shared = [...new Set(namesIn(used.join('\n')))].filter((name) => brought.has(name));
  const known = await findWords(repo, base_commit, shared);
  return shared.filter((name) => !known.has(name));
}

export function listUngiven(names: readonly string[], statement: string): string[] {
  const given = new Set(namesIn(statement));
  return names.filter((name) => !given.has(name));
}

/** Has the run's model write a bug report. The reply is cached, as any is. */
export async function rewriteStatement(
  run: Run,
  change: Change,
  message: string,
  names: readonly string[],
): Promise<string> {
  const model = run.models[0]!;
  const prompt = [
    wrapInTag('commit_message', message),
    wrapInTag('change', keepEnds(change.patch, MOST_PATCH_CHARACTERS)),
    wrapInTag('tests', keepEnds(change.test_patch, MOST_PATCH_CHARACTERS)),
    ...(names.length > 0
      ? [`The tests rely on these new names, so the issue must give each: ${names.join(', ')}.`]
      : []),
  ].join('\n\n');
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
