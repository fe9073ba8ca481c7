// Before version 3, promptfoo's results did not say which test they belong to. Its table does.
import { z } from '@swarph/base';
import { parsePart } from './sample.ts';

/** A failed cell has the reason, then this line, then the reply. */
const AFTER_REASON = '\n---\n';

const cellSchema = z.object({
  pass: z.boolean(),
  score: z.nullish(z.number()),
  text: z.nullish(z.string()),
  prompt: z.nullish(z.string()),
  provider: z.nullish(z.string()),
  gradingResult: z.optional(z.unknown()),
  tokenUsage: z.optional(z.unknown()),
  cost: z.nullish(z.number()),
  latencyMs: z.nullish(z.number()),
});
const tableSchema = z.object({
  head: z.object({ prompts: z.array(z.object({ provider: z.nullish(z.string()) })), vars: z.array(z.string()) }),
  body: z.array(
    z.object({
      // A test that does not apply to a prompt leaves a gap.
      outputs: z.array(z.nullable(cellSchema)),
      vars: z.array(z.unknown()),
      test: z.optional(z.looseObject({})),
    }),
  ),
});

/** Gives each cell in the shape of a result of version 3. */
export function resultsOfTable(table: unknown, file: string): unknown[] {
  const { head, body } = parsePart(tableSchema, table, `${file}, table`);
  return body.flatMap(({ outputs, vars, test }, testIdx) => {
    const testCase = { vars: Object.fromEntries(head.vars.map((name, index) => [name, vars[index]])), ...test };
    return outputs.flatMap((cell, promptIdx) => {
      if (!cell) return [];
      const { pass, score, gradingResult, tokenUsage, cost, latencyMs } = cell;
      const text = cell.text ?? '';
      const reasonEnd = pass ? -1 : text.indexOf(AFTER_REASON);
      const output = reasonEnd >= 0 ? text.slice(reasonEnd + AFTER_REASON.length) : text;
      // A call that failed was never graded, and has its error again in the place of the reply.
      const hasReply = pass || Boolean(gradingResult) || (output !== '' && !text.startsWith(output));
      return {
        testIdx,
        promptIdx,
        prompt: { raw: cell.prompt ?? '' },
        provider: { id: head.prompts[promptIdx]?.provider ?? cell.provider ?? 'provider' },
        testCase,
        success: pass,
        score,
        ...(hasReply ? { response: { output, tokenUsage } } : { error: text }),
        cost,
        latencyMs,
      };
    });
  });
}
