import { posix } from 'node:path';
import { SwarphError, shorten } from '@swarph/base';
import { type Edit, type ProgramCheckout, plainRequest } from '@swarph/models';
import { type Workspace, copyOut, shellQuote } from '@swarph/workspace';
import type { Session, SessionOptions } from './session.ts';
import { wrapInTag } from './session.ts';
import { type Agent, findReachedLimit, meterReply, requestReply } from './agent.ts';

const APPLY_TIMEOUT_MS = 5 * 60_000;

const ON_A_COPY =
  "You work on a copy of the repository's files, without its git history or its dependencies. " +
  'Use the tools that you have, whatever others are named here, and do not count on running the code.';

/**
 * A session with an agent program, which has tools of its own. Each call of `work` is a new run of it, on a new copy.
 */
export function openProgramSession(agent: Agent, options: SessionOptions): Session {
  const { mode, toolContext } = options;
  const { limits, meter, journal } = agent;
  const system = `${options.system}\n${ON_A_COPY}`;
  const paragraphs = [options.prompt];
  let steps = 0;

  const offerCheckout = (): ProgramCheckout => ({
    mode,
    copyTo: (folder) => copyOut(toolContext.workspace, folder),
    maxTurns: limits.steps - steps,
    maxUsd: limits.usd - (meter.usd ?? 0),
    timeoutMs: (limits.minutes * 60 - meter.seconds) * 1000,
  });

  return {
    async work(message) {
      if (message !== undefined) paragraphs.push((await journal.step('message', async () => message)).value);
      const limit = steps >= limits.steps ? 'step-limit' : findReachedLimit(agent);
      if (limit) return { ending: limit, text: '' };

      const prompt = paragraphs.join('\n\n');
      const { value: reply } = await journal.step(
        'reply',
        () => requestReply(agent, { ...plainRequest({ system, prompt }), checkout: offerCheckout() }),
        ({ text }) => mode === 'edit' || text.trim() !== '',
      );
      const { ending, turns, toolCalls, edits } = reply.work!;
      steps += turns;
      meterReply(agent, reply);
      // `meterReply` has counted one turn.
      meter.turns += turns - 1;
      meter.toolCalls += toolCalls;

      // Also for a replayed reply, as a resumed run has a fresh workspace.
      await applyEdits(toolContext.workspace, edits);
      const seen = mode === 'edit' ? await options.afterChange?.() : undefined;
      paragraphs.push(
        'You have worked on this before, and your edits are in the files.',
        wrapInTag('your_reply', reply.text),
      );
      if (seen?.notice) paragraphs.push(seen.notice);
      return { ending, text: reply.text };
    },
  };
}

/** By commands in the sandbox, so that no link in the checkout can lead a write to the host. */
async function applyEdits(workspace: Workspace, edits: readonly Edit[]): Promise<void> {
  if (edits.length === 0) return;
  const stdin = edits.flatMap(commandsFor).join('\n');
  const { exitCode, output } = await workspace.exec('bash -e', { stdin, timeoutMs: APPLY_TIMEOUT_MS });
  if (exitCode !== 0)
    throw new SwarphError(`cannot bring the program's edits into the checkout: ${shorten(output.trim(), 300)}`);
}

function commandsFor(edit: Edit): string[] {
  const path = shellQuote(`./${edit.path}`);
  const removal = `rm -rf ${path}`;
  if (edit.kind === 'removal') return [removal];
  const makeRoom = [removal, `mkdir -p ${shellQuote(`./${posix.dirname(edit.path)}`)}`];
  if (edit.kind === 'link') return [...makeRoom, `ln -s -- ${shellQuote(edit.target)} ${path}`];
  // No line of base64 holds a hyphen.
  const writing = [`base64 -d > ${path} <<'end-of-file'`, edit.base64, 'end-of-file'];
  return [...makeRoom, ...writing, ...(edit.isExecutable ? [`chmod +x ${path}`] : [])];
}
