import { listSome, quote } from '@swarph/base';
import type { ToolCall, ToolSpec } from '@swarph/models';
import { z } from 'zod';
import { keepFailures } from './long-output.ts';

/** Enough for a stack trace or a few screens of code. More only buries what matters, and is paid for on every turn. */
const MOST_OUTPUT_CHARACTERS = 12_000;

export interface Tool extends ToolSpec {
  /** A resumed run repeats the calls of such tools, to bring the workspace back to where it was. */
  changesState: boolean;
  /** A failure is an observation for the model, not an exception. */
  call(input: unknown): Promise<ToolResult>;
}

export interface ToolResult {
  text: string;
  isMalformed?: true;
  /** The checkout now differs from how it was opened. Set by tools that look. */
  hasEdits?: boolean;
}

export interface ToolDefinition<Input> {
  name: string;
  description: string;
  /** Check text with `refine`, not `regex`: llama.cpp drops its grammar for calls if it cannot compile a pattern. */
  input: z.ZodType<Input>;
  changesState?: boolean;
  run(input: Input): Promise<string>;
}

export function defineTool<Input>(definition: ToolDefinition<Input>): Tool {
  const { name, description, input: schema, changesState = false } = definition;
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(schema, { io: 'input' });
  return {
    name,
    description,
    parameters,
    changesState,
    async call(input) {
      const parsed = schema.safeParse(input);
      if (parsed.success) {
        const text = keepFailures(await definition.run(parsed.data), MOST_OUTPUT_CHARACTERS);
        // A model that guesses an argument's name would otherwise never learn why it has no effect.
        const known = Object.keys(parameters.properties ?? {});
        const ignored = Object.keys(input as object).filter((key) => !known.includes(key));
        if (ignored.length === 0) return { text };
        return { text: `${text}\n[Ignored: ${listSome(ignored)}. ${name} takes ${known.join(', ')}.]` };
      }
      const fault = typeof input === 'string' ? 'The arguments are not valid JSON.' : z.prettifyError(parsed.error);
      return { text: `Not run. ${fault}\n${name} takes: ${JSON.stringify(parameters)}`, isMalformed: true };
    },
  };
}

export function callTool(tools: readonly Tool[], { name, input }: ToolCall): Promise<ToolResult> {
  const tool = tools.find((candidate) => candidate.name === name);
  if (tool) return tool.call(input);
  const text = `There is no tool ${quote(name)}. Use one of: ${tools.map((known) => known.name).join(', ')}.`;
  return Promise.resolve({ text, isMalformed: true });
}
