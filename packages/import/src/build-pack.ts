import { groupBy, isRecord, quote, withCommas } from '@swarph/base';
import type { AnswerKey, JsonObject, Pack, Task } from '@swarph/engine';
import { addAnswerLine, asksForForm } from './answer-line.ts';
import { settleSystem } from './chat.ts';
import type { Columns } from './columns.ts';
import { type Diagnostics, RowError } from './diagnostics.ts';
import { type Draft, type TypedDraft, readDrafts } from './drafts.ts';
import { ACCEPT_HEADINGS, LABEL_HEADINGS, SET_HEADINGS, isAmong } from './headings.ts';
import { parseJsonCell, splitItems } from './keys/answers.ts';
import { extractKeys } from './keys/extract.ts';
import { inferTypes } from './keys/infer-types.ts';
import { resolveLists } from './keys/lists.ts';
import { resolveOptions } from './keys/multiple-choice.ts';
import { type NumberReader, createNumberReader, findDecimals, isPercentage } from './keys/numbers.ts';
import type { ImportOptions } from './options.ts';
import { type Cell, type Row, type Table, textOf } from './table.ts';

export const PLAIN_SYSTEM = 'A program reads your reply, so use exactly the format that the message asks for.';

export interface BuiltPack {
  pack: Pack;
  /** The row of each task. */
  rows: Row[];
  /** The ids that import gave, as the file had none. */
  madeIds?: ReadonlySet<string>;
  /** The fields of `meta` that the file decides, even where no task has them. */
  fileMeta?: string[];
  /** The fields of a task that the file decides, even where no task has them. */
  fileFields?: string[];
}

export function buildPack(table: Table, columns: Columns, options: ImportOptions, diagnostics: Diagnostics): BuiltPack {
  const { separator } = table;
  const heading = table.headings[columns.expected]!;
  const read = readDrafts(table, columns, options, diagnostics);
  const { system, chats } = settleSystem(read, options.verbatim, diagnostics);
  const { drafts, mark } = extractKeys(chats, options.expectedPattern, diagnostics);
  const decimal = options.decimal ?? (mark && 'point');

  const lettered = resolveOptions(
    drafts,
    { given: options.optionKey, hasOptionColumns: columns.options.length > 0 },
    diagnostics,
  );
  if (options.verbatim) refuseAddedOptions(drafts, lettered, diagnostics);
  const storesLists = separator === undefined && table.emptyCellHint === undefined;
  const hasDecimalCommas = decimal !== undefined || separator === ';';
  const single = resolveLists(lettered, { heading, storesLists, hasDecimalCommas }, diagnostics);
  const isLabelColumn = isAmong([...LABEL_HEADINGS, ...SET_HEADINGS], heading);
  const hints = { isLabelColumn, areBoxed: mark === '\\boxed', decimal, choices: options.choices };
  const typed = inferTypes(single, hints, diagnostics);

  const numbers = typed.flatMap(({ type, key, weight }) => (type === 'numeric' ? [key, weight] : [weight]));
  const readNumber = createNumberReader(numbers, { mark: decimal, separator }, diagnostics);
  const makeId = createIdMaker(table, typed);
  const givenSystem = options.system ?? system;
  const made = diagnostics.mapRows(typed, (draft) => {
    const task = toTask({ ...draft, id: makeId(draft) }, readNumber);
    const turns = draft.history.filter(({ role }) => role === 'user').map(({ content }) => content);
    const instructions = [givenSystem, ...turns].join('\n');
    const hasOwnForm = asksForForm(`${instructions}\n${task.prompt}`);
    const prompt = options.verbatim ? task.prompt : addAnswerLine(task.prompt, task, draft.key, instructions);
    return { row: draft.row, task: { ...task, prompt }, hasOwnForm, isIdMade: !draft.id };
  });
  const tasks = made.map(({ task }) => task);

  const percentages = typed.filter(({ type, key }) => type === 'numeric' && isPercentage(key)).map(({ row }) => row);
  if (percentages.length > 0) {
    diagnostics.note(`Read 15% as 15 in ${diagnostics.nameRows(percentages)}.`);
  }
  const counts = [...groupBy(tasks, ({ type }) => type)].map(([type, { length }]) => `${withCommas(length)} ${type}`);
  diagnostics.note(`Tasks: ${counts.join(', ')}.`);
  const ownForms = made.filter(({ hasOwnForm }) => hasOwnForm).map(({ row }) => row);
  if (options.verbatim) diagnostics.note('Added nothing to the prompts.');
  else if (ownForms.length === 0) diagnostics.note('Each prompt ends with the form of its reply.');
  else
    diagnostics.note(`Added no format line where the task asks for a form already: ${diagnostics.nameRows(ownForms)}.`);
  const systemText = givenSystem ?? (options.verbatim ? undefined : PLAIN_SYSTEM);

  const areSpans = typed.some(({ isSpan }) => isSpan);
  if (areSpans) diagnostics.note('The keys are places in the passages, so the prompts may hold them.');

  const pack: Pack = {
    format_version: 1,
    theme: options.theme,
    ...(options.description !== undefined && { description: options.description }),
    ...(systemText !== undefined && { system: systemText }),
    ...((options.answerInContext || areSpans) && { meta: { answer_in_context: true } }),
    tasks,
  };
  return {
    pack,
    rows: made.map(({ row }) => row),
    madeIds: new Set(made.filter(({ isIdMade }) => isIdMade).map(({ task }) => task.id)),
    fileMeta: columns.mustPass === undefined ? [] : ['must_pass'],
    fileFields: [
      ...(['weight', 'accept', 'reject'] as const).filter((role) => columns[role] !== undefined),
      ...(isAmong(ACCEPT_HEADINGS, heading) ? ['accept'] : []),
    ],
  };
}

function refuseAddedOptions(before: readonly Draft[], after: readonly Draft[], diagnostics: Diagnostics): void {
  const prompts = new Map(before.map(({ row, prompt }) => [row, prompt]));
  const changed = after.find(({ row, prompt }) => prompt !== prompts.get(row));
  if (!changed) return;
  const advice = 'If the prompt lists them, name it with --prompt-column. If not, pass a --template that has them.';
  throw diagnostics.refuse(
    `--verbatim adds nothing to a prompt, so the model would not see the options. ${advice}`,
    changed.row,
  );
}

export function countedId(number: number): string {
  return `t${String(number).padStart(3, '0')}`;
}

/** Counts questions, not spreadsheet rows, so that a title or an empty row changes no id. */
function createIdMaker({ rows }: Table, drafts: readonly TypedDraft[]): (draft: TypedDraft) => string {
  const places = new Map(rows.map((row, index) => [row, index + 1]));
  const given = new Set(drafts.map(({ id }) => id));
  return ({ id, row }) => {
    if (id) return id;
    let made = countedId(places.get(row)!);
    while (given.has(made)) made += '_';
    return made;
  };
}

export function toTask(draft: TypedDraft, readNumber: NumberReader): Task {
  const { id, type, history, prompt, images, row, meta } = draft;
  const weight = draft.weight === '' ? undefined : readNumber(draft.weight, row, 'weight');
  if (weight !== undefined && weight <= 0) throw new RowError(`the weight ${quote(draft.weight)} is not above 0.`);
  const start = { id, type, ...(history.length > 0 && { history }), prompt, ...(images && { images }) };
  return {
    ...start,
    ...toAnswerKey(draft, readNumber),
    ...(weight !== undefined && { weight }),
    ...(Object.keys(meta).length > 0 && { meta }),
  };
}

function toAnswerKey(draft: TypedDraft, readNumber: NumberReader): AnswerKey {
  const { type, key, accept, reject, choices, row } = draft;
  const convert = <Expected>(read: (answer: Cell) => Expected): { expected: Expected; accept?: Expected[] } => {
    const distinct = new Map([key, ...accept].map(read).map((answer) => [JSON.stringify(answer), answer]));
    const [expected, ...others] = distinct.values();
    return { expected: expected!, ...(others.length > 0 && { accept: others }) };
  };
  switch (type) {
    case 'numeric': {
      const answers = convert((answer) => readNumber(answer, row, 'key'));
      const decimals = findDecimals(key, answers.expected);
      return { type, ...answers, ...(decimals && { decimals }) };
    }
    case 'ranking':
      return { type, ...convert(readRanking) };
    case 'set':
      return { type, ...convert((answer) => splitItems(answer)), ...(choices && { choices }) };
    case 'json':
      return { type, ...convert(readObject) };
    case 'expression':
      return { type, ...convert((answer) => textOf(answer).replace(/^\$+([^$]+)\$+$/, '$1')) };
    case 'text':
      return { type, ...convert(textOf), ...(reject.length > 0 && { reject: [...new Set(reject)] }) };
    case 'categorical':
      return { type, ...convert(textOf), ...(choices && { choices }) };
  }
}

function readRanking(key: Cell): string[] {
  const items = splitItems(key);
  if (items.length > 1) return items;
  throw new RowError(`the ranking ${quote(items[0])} has one item. Put a comma, > or | between the items.`);
}

function readObject(key: Cell): JsonObject {
  const value = parseJsonCell(key);
  if (isRecord(value)) return value;
  throw new RowError(`the key ${quote(key)} is not a JSON object, such as {"city": "Lima"}.`);
}
