// The live test of a model that only its user can run.
import { type Completion, type Message, type ToolSpec, textMessage, toolResultMessage } from '@swarph/models';
import { NoReply } from './calls/stops.ts';
import type { Tally } from './money/estimate.ts';
import { type RunModel, describeMissingKeys, refuseUnusable } from './run-models.ts';
import type { RunOptions } from './run-options.ts';
import { type Run, withRun } from './run.ts';

const TOOL = {
  name: 'get_number',
  description: 'Gives the secret number.',
  parameters: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
};

export interface SmokeTest {
  label: string;
  answered_by: string | null;
  /** Null where the call worked, and else what went wrong. */
  plain_fault: string | null;
  tool_fault: string | null;
  /** An agent program has tools of its own, and gets the plain call alone. */
  tools_tested: boolean;
  usage: Tally;
}

export function smokeTestModels(models: readonly string[], options: RunOptions): Promise<SmokeTest[]> {
  return withRun({ kind: null, subject: 'doctor', models }, options, async (run) => {
    refuseUnusable(
      run.models.filter(({ missingKey }) => !missingKey),
      options,
    );
    const results: SmokeTest[] = [];
    // In turn, as a local server holds one model at a time.
    for (const model of run.models) results.push(await testModel(run, model));
    return results;
  });
}

async function testModel({ caller, costs }: Run, model: RunModel): Promise<SmokeTest> {
  const account = { subject: 'doctor', step: 'answer' };
  const ask = async (messages: Message[], tools?: ToolSpec[]): Promise<Completion> =>
    (await caller.complete(model, { messages, tools, settings: model.settings }, account)).completion;

  async function tryPlainCall(): Promise<string | null> {
    return (
      describeMissingKeys([model])[0] ??
      ((await ask([textMessage('user', 'Reply with the word OK.')])).text.trim() ? null : 'the reply was empty.')
    );
  }

  /** The result goes back too, since that is where servers refuse a dialogue. */
  async function tryToolCall(): Promise<string | null> {
    const prompt = textMessage('user', `Call ${TOOL.name} with the name "blue", and then tell me the number.`);
    const { toolCalls, parts = [], hasMalformedCall } = await ask([prompt], [TOOL]);
    if (toolCalls.length === 0) return hasMalformedCall ? 'its tool call was malformed.' : 'it called no tool.';
    const results = toolCalls.map((call) => toolResultMessage(call, '7'));
    await ask([prompt, { role: 'assistant', parts }, ...results], [TOOL]);
    return null;
  }

  const plainFault = await tryPlainCall().catch(describeFault);
  const isToolTested = plainFault === null && !model.program;
  const toolFault = isToolTested ? await tryToolCall().catch(describeFault) : null;
  const { answered_by = null, actual } = costs.rowOf(model, account);
  return {
    label: model.spec.label,
    answered_by,
    plain_fault: plainFault,
    tool_fault: toolFault,
    tools_tested: isToolTested,
    usage: actual,
  };
}

function describeFault(error: unknown): string {
  if (error instanceof NoReply) return error.message;
  throw error;
}
