import { type ProgramCheckout, plainRequest } from '@swarph/models';
import { copyOut } from '@swarph/workspace';
import { type Agent, findReachedLimit, meterReply, requestReply, usdLeft } from './agent.ts';
import { applyEdits, watchEdits } from './checkout-edits.ts';
import { describeCommands, runCommand, toolCallOf } from './program-commands.ts';
import { type Session, type SessionOptions, wrapInTag } from './session.ts';

/** A session with an agent program, which has tools of its own. Each call of `work` is a new run of it. */
export function openProgramSession(agent: Agent, options: SessionOptions): Session {
  const { mode, toolContext } = options;
  const { workspace } = toolContext;
  const { limits, meter, journal } = agent;
  const system = `${options.system}\n${describeCommands(agent.model, options)}`;
  const paragraphs = [options.prompt];
  let steps = 0;

  const offerCheckout = (): ProgramCheckout => ({
    mode,
    copyTo: (folder) => copyOut(workspace, folder),
    async run(command, edits) {
      await applyEdits(workspace, edits);
      const listEdits = await watchEdits(workspace);
      return { ...(await runCommand(options, command)), edits: mode === 'edit' ? await listEdits() : [] };
    },
    lend: async (confinement) => ({
      folder: await workspace.onHost(async ({ tree }) => tree),
      root: workspace.root,
      launcher: await workspace.confine({ ...confinement, mayEdit: mode === 'edit' }),
      run: (command) => runCommand(options, command),
      listEdits: await watchEdits(workspace),
    }),
    maxTurns: limits.steps - steps,
    maxUsd: usdLeft(agent),
    timeoutMs: (limits.minutes * 60 - meter.seconds) * 1000,
  });

  return {
    async work(message) {
      if (message !== undefined) paragraphs.push((await journal.step('message', async () => message)).value);
      const limit = steps >= limits.steps ? 'step-limit' : findReachedLimit(agent);
      if (limit) return { ending: limit, text: '' };

      const prompt = paragraphs.join('\n\n');
      const { value: reply, isReplayed } = await journal.step(
        'reply',
        () => requestReply(agent, { ...plainRequest({ system, prompt }), checkout: offerCheckout() }),
        ({ text }) => mode === 'edit' || text.trim() !== '',
      );
      const { ending, turns, toolCalls, edits, commands = [] } = reply.work!;
      steps += turns;
      meterReply(agent, reply);
      // `meterReply` has counted one turn.
      meter.turns += turns - 1;
      meter.toolCalls += toolCalls;

      // Also for a replayed reply, as a resumed run has a fresh workspace.
      await applyEdits(workspace, edits);
      for (const command of commands) {
        const call = toolCallOf(command);
        options.onCall?.(call);
        // The verification depends on what these tools were told, such as which tests are outdated.
        if (isReplayed && call.name !== 'bash') await runCommand(options, command);
      }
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
