// promptfoo's tests as rows: a column for each variable, and two underscores before the name of any other column.
import { messageOf, quote } from '@swarph/base';
import { parse } from 'csv-parse/sync';
import { RowError } from '../diagnostics.ts';

type Fields = Record<string, unknown>;

/** The assertions of promptfoo 0.121. A cell that starts with none of them is the whole expected reply. */
const TYPES = `agent-rubric answer-relevance bleu classifier contains contains-all contains-any contains-html
  contains-json contains-sql contains-xml context-faithfulness context-recall context-relevance conversation-relevance
  cost equals factuality finish-reason g-eval gleu guardrails icontains icontains-all icontains-any is-html is-json
  is-refusal is-sql is-valid-function-call is-valid-openai-function-call is-valid-openai-tools-call is-xml javascript
  latency levenshtein llm-rubric pi meteor model-graded-closedqa model-graded-factuality moderation perplexity
  perplexity-score python regex rouge-n ruby similar starts-with tool-call-f1 skill-used trajectory:[a-z-]+
  trace-error-spans trace-span-count trace-span-duration search-rubric webhook word-count fn eval grade`.split(/\s+/);
/** Such as `not-contains: refund` or `similar(0.8):Hello`. */
const ASSERTION = new RegExp(`^((?:not-)?(?:${TYPES.join('|')}))(?:\\([\\d.]+\\))?(?::(.*))?$`, 's');
const SHORT_NAMES = new Map([
  ['fn', 'javascript'],
  ['eval', 'javascript'],
  ['grade', 'llm-rubric'],
]);

/** Cells keep their spaces, which matter in a prefix or a suffix. */
export function parseCsvTests(text: string, path: string): Fields[] {
  try {
    const rows = parse<Fields>(text, {
      columns: true,
      relax_quotes: true,
      skip_records_with_empty_values: true,
      skip_empty_lines: true,
    });
    return rows.map(readCsvTest);
  } catch (error) {
    throw new RowError(`${quote(path)} is not CSV with commas: ${messageOf(error)}.`);
  }
}

export function readCsvTest(row: Fields): Fields {
  const cells = Object.entries(row).map(([heading, cell]) => [normaliseHeading(heading), cell] as const);
  const filled = cells.map(([heading, cell]) => [heading, String(cell)] as const).filter(([, text]) => text.trim());
  const special = Object.fromEntries(filled);
  const under = (prefix: string): (readonly [string, string])[] =>
    filled
      .filter(([heading]) => heading.startsWith(prefix))
      .map(([heading, text]) => [heading.slice(prefix.length), text]);
  return {
    description: special.__description,
    vars: Object.fromEntries(cells.filter(([heading]) => heading && !heading.startsWith('__'))),
    assert: under('__expected').map(([, text], index) => ({
      ...parseAssertion(text.trim()),
      metric: special.__metric,
      threshold: special[`__config:__expected${index + 1}:threshold`] ?? special['__config:__expected:threshold'],
    })),
    options: {
      ...(special.__prefix && { prefix: special.__prefix }),
      ...(special.__suffix && { suffix: special.__suffix }),
    },
    metadata: Object.fromEntries(under('__metadata:')),
    providerOutput: special.__providerOutput,
    threshold: special.__threshold && Number(special.__threshold),
  };
}

/** A variable's name keeps its case, and `__EXPECTED` is `__expected`. */
function normaliseHeading(heading: string): string {
  return heading.trim().replace(/^__expected/i, '__expected');
}

function parseAssertion(text: string): Fields {
  const [, type, value] = ASSERTION.exec(text) ?? [];
  if (type === undefined || (SHORT_NAMES.has(type) && value === undefined)) return { type: 'equals', value: text };
  return { type: SHORT_NAMES.get(type) ?? type, value: value?.trim() };
}
