// What `promptfoo eval -o FILE` writes, as JSON (version 3 of its results) or as JSON lines.
import { basename } from 'node:path';
import { counted, groupBy, hashOf, shorten, z } from '@swarph/base';
import type { JsonValue } from '@swarph/engine';
import { fillVars, listAssertions, readAssertions } from '../assertions.ts';
import { textOf } from '../table.ts';
import { EMPTY_REPLY, type Log, type Sample, describeRefusal, parsePart, readPrompt } from './sample.ts';

/** The `failureReason` of a call that failed, as opposed to an assertion. */
const CALL_FAILED = 2;
const NO_ASSERTION = 'no assertion';

const resultSchema = z.object({
  testIdx: z.number(),
  promptIdx: z.number(),
  prompt: z.object({ raw: z.string(), label: z.optional(z.string()) }),
  provider: z.object({ id: z.string(), label: z.nullish(z.string()) }),
  testCase: z.object({ vars: z.optional(z.record(z.string(), z.unknown())), assert: z.optional(z.unknown()) }),
  response: z.nullish(
    z.object({
      output: z.optional(z.unknown()),
      finishReason: z.nullish(z.string()),
      tokenUsage: z.nullish(z.object({ prompt: z.optional(z.number()), completion: z.optional(z.number()) })),
    }),
  ),
  success: z.boolean(),
  score: z.nullish(z.number()),
  error: z.nullish(z.string()),
  failureReason: z.optional(z.number()),
  cost: z.nullish(z.number()),
  latencyMs: z.nullish(z.number()),
});
type Result = z.output<typeof resultSchema>;

export function readPromptfoo(values: readonly unknown[], file: string, description?: unknown): Log {
  const results = values
    .map((value, index) => parsePart(resultSchema, value, `${file}, result ${index + 1}`))
    .sort((a, b) => a.testIdx - b.testIdx);
  const labels = labelColumns(results);
  const areRepeats = hasEvenRepeats(results);
  const hasPartialScores = results.some(({ score, success }) => typeof score === 'number' && score !== Number(success));
  const seen = new Map<string, { id: string; counts: Map<number, number> }>();
  const samples = results.map((result): Sample => {
    const { testIdx, promptIdx, prompt, testCase, response, success, error, failureReason, cost, latencyMs } = result;
    const { vars = {}, assert } = testCase;
    const assertions = listAssertions(assert).map((each) => fillVars(each, vars));
    const { answers, reject, lost } = readAssertions(assertions);
    const question = questionOf(result);
    const test = (areRepeats && seen.get(question)) || { id: String(testIdx + 1), counts: new Map<number, number>() };
    const repeat = test.counts.get(promptIdx) ?? 0;
    seen.set(question, test);
    test.counts.set(promptIdx, repeat + 1);
    const reply = textOf(response?.output as JsonValue);
    const hasFailed = failureReason === CALL_FAILED || (!success && response?.output === undefined);
    const isEmpty = reply === '' && !response?.tokenUsage?.completion;
    return {
      id: test.id,
      question,
      model: labels.get(promptIdx)!,
      repeat,
      chat: readPrompt(prompt.raw),
      answers,
      reply,
      outage: hasFailed
        ? shorten(error?.split('\n')[0] || 'the call failed', 200)
        : (describeRefusal(response?.finishReason) ?? (isEmpty ? EMPTY_REPLY : undefined)),
      scorer: [...new Set(assertions.map(({ type }) => type))].join(' and ') || NO_ASSERTION,
      isFollowed: lost.length === 0 && reject.length === 0,
      score: Number(success),
      parts: hasPartialScores ? { 'pass rate': Number(success), score: result.score ?? 0 } : undefined,
      verdict: Number(success),
      truncated: response?.finishReason === 'length',
      tokens_in: response?.tokenUsage?.prompt,
      tokens_out: response?.tokenUsage?.completion,
      // It writes 0 for a price that it does not know.
      cost_usd: cost || null,
      latency_s: latencyMs && latencyMs / 1000,
    };
  });
  const dataset =
    typeof description === 'string' && description.trim() ? description : basename(file).replace(/\.jsonl?$/, '');
  const unchecked = new Set(samples.filter(({ scorer }) => scorer === NO_ASSERTION).map(({ id }) => id)).size;
  const note = `${counted(unchecked, 'test has', 'tests have')} no assertion, so promptfoo passes any reply there.`;
  return { file, harness: 'promptfoo', dataset, samples, notes: unchecked > 0 ? [note] : [] };
}

function questionOf({ testCase: { vars = {}, assert } }: Result): string {
  return hashOf(JSON.stringify([vars, assert]));
}

/** With --repeat, every test comes again under a new index. If only some come again, each is a test of its own. */
function hasEvenRepeats(results: readonly Result[]): boolean {
  const calls = groupBy(results, (result) => `${result.promptIdx} ${questionOf(result)}`);
  return new Set([...calls.values()].map(({ length }) => length)).size === 1;
}

/** Each prompt with each provider is a row of the board. */
function labelColumns(results: readonly Result[]): Map<number, string> {
  const columns = [
    ...new Map(results.map(({ promptIdx, provider }) => [promptIdx, provider.label || provider.id])),
  ].sort(([a], [b]) => a - b);
  const byProvider = [...groupBy(columns, ([, name]) => name).values()];
  return new Map(
    byProvider.flatMap((own) =>
      own.map(([index, name], place) => [index, own.length > 1 ? `${name}, prompt ${place + 1}` : name]),
    ),
  );
}
