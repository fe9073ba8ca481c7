import { groupBy, listSome, sum } from '@swarph/base';
import { type Columns, areEqualColumns } from './columns.ts';
import type { Diagnostics } from './diagnostics.ts';
import { HEADINGS, KEY_TIERS, PLAIN_TEXT_HEADINGS, TOPIC_HEADINGS, isAmong, wordsIn } from './headings.ts';
import { givesKeyAway } from './images/image-columns.ts';
import type { ImportOptions } from './options.ts';
import { type Table, isSentence, nameColumn, shareOf, textOf, valuesIn } from './table.ts';
import { columnsIn } from './template.ts';

/** Text under such a heading is about the question or its answer, and is no part of the question. */
const COMMENTARY =
  /solution|rationale|explanation|reason|answer|output|response|target|equation|formula|source|note|comment|remark|feedback|description/;

/** Says which columns were taken, and stops where the choice was a guess that would change the scores. */
export function reviewColumns(columns: Columns, table: Table, options: ImportOptions, diagnostics: Diagnostics): void {
  const { options: offered, distractors, images, template = [], ...roles } = columns;
  const name = (column: number): string => nameColumn(table, column);
  const parts = Object.entries({ prompt: columnsIn(template), ...roles, options: offered, distractors, images })
    .map(([role, taken]) => [role, [taken].flat().map(name).join(', ')])
    .filter(([, names]) => names);
  diagnostics.note(`Took ${parts.map(([role, names]) => `${role} from ${names}`).join('; ')}.`);

  const unused = listUnused(table, [
    ...Object.values(roles),
    ...offered,
    ...distractors,
    ...images,
    ...columnsIn(template),
  ]);
  if (unused.length > 0) diagnostics.note(`Did not use ${listSome(unused.map(name), 20)}.`);
  if (options.verbatim && !columns.template && columns.context !== undefined && options.contextColumn === undefined) {
    const advice = 'Pass --prompt-column to send the prompt alone, or a --template that has both.';
    throw diagnostics.refuse(
      `--verbatim adds nothing to a prompt, and ${name(columns.context)} looks like a part of it. ${advice}`,
    );
  }
  if (options.expectedColumn === undefined) refuseDoubtfulKey(columns, unused, table, diagnostics);
  if (options.promptColumn === undefined && columns.prompt !== undefined) {
    checkPrompt({ ...columns, prompt: columns.prompt }, unused, table, diagnostics);
  }
}

/** The filled columns, but for an object and its fields where either was used. */
function listUnused(table: Table, used: readonly number[]): number[] {
  const { headings } = table;
  const contains = (outer: number, inner: number): boolean => headings[inner]!.startsWith(`${headings[outer]}.`);
  return [...headings.keys()].filter(
    (column) =>
      !used.some((other) => other === column || contains(other, column) || contains(column, other)) &&
      valuesIn(table, column).length > 0,
  );
}

function refuseDoubtfulKey(columns: Columns, unused: number[], table: Table, diagnostics: Diagnostics): void {
  const { expected, prompt = -1 } = columns;
  const { headings } = table;
  const name = (column: number): string => nameColumn(table, column);
  const tier = KEY_TIERS.find((names) => isAmong(names, headings[expected]!)) ?? [];
  if (tier === TOPIC_HEADINGS && (unused.length > 0 || !isAmong(PLAIN_TEXT_HEADINGS, headings[prompt] ?? ''))) {
    const cause = `no column is plainly the key, and ${name(expected)} may be just a topic.`;
    const candidates = listSome([expected, ...unused].map(name), 20);
    throw diagnostics.refuse(`${cause} Pass --expected-column with the one that holds the answers: ${candidates}.`);
  }
  const rival = unused.find((column) => isAmong(tier, headings[column]!) && !areEqualColumns(table, expected, column));
  if (rival === undefined) return;
  const cause = `the key could be in ${name(expected)} or in ${name(rival)}, and they differ.`;
  throw diagnostics.refuse(`${cause} Choose one with --expected-column.`);
}

/** A column that the model does not see may hold half of the question. */
function checkPrompt(
  columns: Columns & { prompt: number },
  unused: number[],
  table: Table,
  diagnostics: Diagnostics,
): void {
  const { prompt } = columns;
  const heading = table.headings[prompt]!;
  const measure = (column: number): number => sum(valuesIn(table, column).map((cell) => textOf(cell).length));
  const hidden = unused.filter((column) => {
    const other = table.headings[column]!;
    if (COMMENTARY.test(wordsIn(other)) || areEqualColumns(table, prompt, column)) return false;
    if (columns.images.length > 0 && (/caption/.test(wordsIn(other)) || givesKeyAway(table, column, columns.expected)))
      return false;
    const isProse = shareOf(valuesIn(table, column), (cell) => typeof cell === 'string' && isSentence(cell)) > 0.5;
    return isAmong(HEADINGS.prompt, other) || (isProse && measure(column) * 2 > measure(prompt));
  });
  if (hidden.length === 0) return;

  const names = listSome(hidden.map((column) => nameColumn(table, column)));
  const advice = 'If the model needs more, pass --context-column or --template. If not, pass --prompt-column.';
  const message = `the prompt comes from ${nameColumn(table, prompt)}, and leaves out the text in ${names}. ${advice}`;
  const isMinor = isAmong(PLAIN_TEXT_HEADINGS, heading) && hidden.some((column) => measure(column) > measure(prompt));
  if (isMinor || hasManyConflicts(columns, table)) throw diagnostics.refuse(message);
  diagnostics.warn(message);
}

/** Whether a fifth of the rows ask what another row asks, and have another key. */
function hasManyConflicts(
  { prompt, context, choices, options, distractors, images, expected }: Columns,
  table: Table,
): boolean {
  const shown = [prompt, context, choices, ...options, ...distractors, ...images].filter(
    (column) => column !== undefined,
  );
  const groups = groupBy(table.rows, ({ cells }) => JSON.stringify(shown.map((column) => cells[column])));
  const conflicts = [...groups.values()].filter(
    (rows) => new Set(rows.map(({ cells }) => textOf(cells[expected]))).size > 1,
  );
  return conflicts.flat().length * 5 > table.rows.length;
}
