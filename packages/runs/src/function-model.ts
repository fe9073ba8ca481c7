// A function of the user's, asked as a model is.
import { type OptionsOf, SwarphError, callback, isRecord, messageOf, quote, z } from '@swarph/base';
import {
  type ApplicationInput,
  type ApplicationOutput,
  type Model,
  ProviderError,
  toApplicationInput,
  toCompletion,
} from '@swarph/models';

type Answer = string | ApplicationOutput;

/** If `answer` throws, the call did not run. */
export const modelFunctionOptions = {
  label: z.string(),
  answer: callback<(request: ApplicationInput & { signal: AbortSignal }) => Answer | Promise<Answer>>(),
  /** True keeps its replies under its label. They are not kept otherwise, since swarph cannot see its code change. */
  cache: z.boolean(),
  system: z.string(),
  template: z.string(),
};

export type ModelFunction = OptionsOf<typeof modelFunctionOptions> &
  Required<OptionsOf<Pick<typeof modelFunctionOptions, 'label' | 'answer'>>>;

export function functionModel(input: ModelFunction): Model {
  const { label, cache } = input;
  if (typeof input.answer !== 'function' || !label) throw new SwarphError('a function is given as {label, answer}.');
  const complete: Model['complete'] = async (request, options) => {
    const question = toApplicationInput(request);
    const timeout = new AbortController();
    const timer = setTimeout(
      () => timeout.abort(new Error(`it took over ${options.timeoutMs / 1000} s`)),
      options.timeoutMs,
    );
    const signal = AbortSignal.any([timeout.signal, ...(options.signal ? [options.signal] : [])]);
    const aborted = new Promise<never>((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    try {
      return toCompletion(readAnswer(await Promise.race([input.answer({ ...question, signal }), aborted])), request);
    } catch (error) {
      throw new ProviderError('request', `the function ${label} failed: ${messageOf(error)}`);
    } finally {
      clearTimeout(timer);
    }
  };
  const spec = { id: label, backend: 'function', label };
  return { spec, endpoint: 'function', price: null, complete, isApplication: true, isUncached: !cache };
}

function readAnswer(answer: unknown): Record<string, unknown> {
  if (typeof answer === 'string') return { text: answer };
  // Left unread, these calls would be scored as missing.
  if (isRecord(answer) && 'tool_calls' in answer) throw new Error('it gave tool_calls, and the name is toolCalls');
  if (isRecord(answer) && ('text' in answer || 'toolCalls' in answer)) return answer;
  throw new Error(`it gave ${quote(answer)}, and not a string or {text, toolCalls, usage}`);
}
