import { ProviderError } from './provider-error.ts';
import { type ChatRequest, type PlainText, soleTextOf, splitSystem } from './request.ts';

/** The request for a model that takes only text. Anything more is refused, as the reply would be to another question. */
export function toPlainText({ messages, tools, settings }: ChatRequest, modelName: string): PlainText {
  const refuse = (what: string): never => {
    throw new ProviderError('request', `${modelName} cannot be sent ${what}. Use a model on an API for this task.`);
  };
  if (tools?.length) refuse('tools');
  if (settings.responseSchema) refuse('a response schema');
  if (messages.some(({ parts }) => parts.some(({ type }) => type === 'image'))) refuse('images');

  const { system, turns } = splitSystem(messages);
  const history = turns.map((message) => {
    const { role } = message;
    const content = soleTextOf(message);
    if (content === undefined || role === 'system' || role === 'tool') return refuse('earlier tool calls');
    return { role, content };
  });
  const last = history.pop();
  if (last?.role !== 'user') return refuse("messages that do not end with the user's");
  return { system, history, prompt: last.content };
}
