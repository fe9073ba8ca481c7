import type { KeyOfType, Question } from '../../pack.ts';
import { areEqualExpressions } from '../maths/are-equal-expressions.ts';
import { closingFormulasIn, expressionIn, hasProse } from '../maths/expression-in.ts';
import { withoutLayout } from '../maths/notation.ts';
import { withLatexRestored } from '../reading/loose-json.ts';
import { NOTHING_READ } from '../reading/reading.ts';
import { statementsIn } from '../reading/statements.ts';
import { type TypeRules, jsonFormatLine, jsonReply } from '../type-rules.ts';
import { reasonIfEqual } from '../verdict.ts';

export const expression: TypeRules<KeyOfType<'expression'>, string> = {
  traits: { isLiteral: true },
  fields: ['accept'],
  varietyAdvice: 'Vary the problems, so that few have the same result.',
  read(reply, question) {
    const [statement] = statementsIn(reply, question);
    const answer = statement && expressionIn({ ...statement, text: withLatexRestored(statement.text) });
    if (!statement || !answer) return NOTHING_READ;
    if (statement.isOneOfSeveral) return { answer, strength: 'weak' };
    const isMarked = statement.source === 'field' || statement.source === 'marked';
    return { answer, strength: isMarked || !hasProse(statement.text) ? 'stated' : 'inferred' };
  },
  show: withoutLayout,
  compare: (answer, expected, task) => reasonIfEqual(areEqual(answer, expected, task)),
  mayGive: ({ text }, expected, task) => closingFormulasIn(text).some((formula) => areEqual(formula, expected, task)),
  keyText: (expected) => expected,
  replyWith: jsonReply,
  formatLine: () => jsonFormatLine('"<expression>"'),
};

function areEqual(answer: string, expected: string, { scoring }: Question): boolean {
  return areEqualExpressions(answer, expected, { isCaseSensitive: scoring?.case_sensitive ?? false });
}
