import { type HistoryTurn, type Task, toolCallsOf } from '@swarph/engine';
import {
  type ChatRequest,
  type Message,
  type RequestSettings,
  type ToolCallPart,
  promptMessage,
  textMessage,
  toolResultMessage,
} from '@swarph/models';
import { fillTemplate } from '@swarph/runs';
import { imagePartsOf } from './image-parts.ts';

const NO_PARAMETERS = { type: 'object', properties: {} };

/** What a run puts around each task. */
export interface Wording {
  system?: string;
  template?: string;
}

/** All that a model is sent for a task. */
export function taskRequest(task: Task, { system, template }: Wording, settings: RequestSettings = {}): ChatRequest {
  const { history = [], prompt, tools = [], response_schema: responseSchema } = task;
  const messages = [
    ...(system === undefined ? [] : [textMessage('system', system)]),
    ...historyMessages(history),
    promptMessage(fillTemplate(template, prompt), imagePartsOf(task)),
  ];
  const specs = tools.map(({ name, description = '', parameters = NO_PARAMETERS }) => ({
    name,
    description,
    parameters,
  }));
  return {
    messages,
    ...(specs.length > 0 && { tools: specs }),
    settings: responseSchema ? { ...settings, responseSchema } : settings,
  };
}

/** A result answers the earliest open call of its name. The schema gate has made sure that there is one. */
function historyMessages(history: readonly HistoryTurn[]): Message[] {
  const open: ToolCallPart[] = [];
  let callCount = 0;
  return history.map((turn) => {
    if (turn.role === 'tool') {
      const [call] = open.splice(
        open.findIndex(({ name }) => name === turn.name),
        1,
      );
      return toolResultMessage(call!, turn.content);
    }
    const calls = toolCallsOf(turn).map(({ name, arguments: input = {} }): ToolCallPart => {
      // Mistral takes only ids of nine letters and digits.
      return { type: 'tool-call', id: `call${String(++callCount).padStart(5, '0')}`, name, input };
    });
    if (calls.length === 0) return textMessage(turn.role, turn.content);
    open.push(...calls);
    const said = turn.content === '' ? [] : textMessage('assistant', turn.content).parts;
    return { role: 'assistant', parts: [...said, ...calls] };
  });
}
