import { isRecord, listSome, quote } from '@swarph/base';
import { endsWithReply } from './chat.ts';
import type { Diagnostics } from './diagnostics.ts';
import {
  HEADINGS,
  type Role,
  findByHeading,
  findByLetter,
  findUsual,
  indexesWhere,
  parseTypeName,
  wordsIn,
} from './headings.ts';
import { findImageColumns, givesKeyAway } from './images/image-columns.ts';
import type { ImportOptions } from './options.ts';
import { type Table, letterOf, listColumns, shareOf, nameColumn, textOf, valuesIn } from './table.ts';
import { type Template, columnsIn, parseTemplate } from './template.ts';

/** The index of the column for each role. */
export type Roles = Partial<Record<Role, number>>;

/** Where each part of a task is. There is a `prompt` or a `template`. */
export interface Columns extends Roles {
  expected: number;
  template?: Template;
  /** The columns A, B, C... of a multiple-choice sheet. */
  options: number[];
  /** The wrong options that are listed beside the key. */
  distractors: number[];
  images: number[];
}

const OPTION_HEADING =
  /^(?:(?:option|choice|answer|alternative|opt|op|ans|sol|ending) ?(?<mark>[a-j]|\d\d?)|(?<letter>[a-j]))$/;
const DISTRACTOR_HEADING = /^(?:distractors?|(?:distractor|(?:incorrect|wrong)(?: answer| option)?) ?(?:[a-j]|\d\d?))$/;
const FLAGGED_ROLES = ['prompt', 'expected', 'context', 'id', 'class', 'group', 'accept', 'reject'] as const;

/** Settles each role by its flag, or else by the usual headings. */
export function findColumns(table: Table, options: ImportOptions, diagnostics: Diagnostics): Columns {
  const findNamed = (flag: string, wanted: string): number => findNamedColumn(table, flag, wanted, diagnostics);
  const roles: Roles = {};
  for (const role of FLAGGED_ROLES) {
    const wanted = options[`${role}Column`];
    if (wanted !== undefined) roles[role] = findNamed(`--${role}-column`, wanted);
  }
  if (options.template !== undefined && roles.prompt !== undefined) {
    throw diagnostics.refuse('give --template or --prompt-column, not both.');
  }
  const template = options.template === undefined ? undefined : parseTemplate(options.template, table, diagnostics);
  let offered = options.optionColumns?.map((wanted) => findNamed('--option-columns', wanted));
  let distractors = options.distractorColumns?.map((wanted) => findNamed('--distractor-columns', wanted));
  let images = options.imageColumns?.map((wanted) => findNamed('--image-columns', wanted));
  if (offered?.length === 1) [roles.choices, offered] = [offered[0], []];

  const inTemplate = columnsIn(template ?? []);
  const listTaken = (): number[] => [
    ...Object.values(roles),
    ...(offered ?? []),
    ...(distractors ?? []),
    ...(images ?? []),
  ];
  // A prompt that is named and sent verbatim is whole, so no other column is a part of it.
  const isWhole = options.verbatim && (template !== undefined || roles.prompt !== undefined);
  if (isWhole) [offered, distractors] = [offered ?? [], distractors ?? []];
  for (const role of Object.keys(HEADINGS) as Role[]) {
    if (role in roles || (template && role === 'prompt') || (isWhole && role === 'context')) continue;
    const taken = [...listTaken(), ...(role === 'expected' ? inTemplate : [])];
    const column = findUsualColumn(table, role, taken, diagnostics);
    // A template says all that the prompt holds, so a passage outside it is not wanted.
    if (column !== undefined && (role !== 'context' || !template || inTemplate.includes(column))) roles[role] = column;
  }
  if (roles.type !== undefined && shareOf(valuesIn(table, roles.type), (cell) => parseTypeName(textOf(cell))) <= 0.5) {
    roles.class ??= roles.type;
    delete roles.type;
  }
  if (options.header === false && !table.headings.some(Boolean)) {
    offered ??= placeBareColumns(table, roles, template !== undefined);
  }

  images ??= findImageColumns(table, [...listTaken().filter((column) => column !== roles.context), ...inTemplate]);
  if (images.length > 0 && options.contextColumn === undefined && !template)
    dropRevealingContext(table, roles, images, diagnostics);

  const free = table.headings.map((heading, index) => ([...listTaken(), ...inTemplate].includes(index) ? '' : heading));
  offered ??= findOptionColumns(table, free, diagnostics);
  distractors ??= offered.length > 0 ? [] : indexesWhere(free, (heading) => DISTRACTOR_HEADING.test(wordsIn(heading)));
  // Wrong answers are options, unless the file also lists several right ones, as TruthfulQA does.
  const areOptions = roles.accept === undefined && options.rejectColumn === undefined;
  if (roles.reject !== undefined && areOptions && !/reject|answers$/.test(describeKey(table, roles))) {
    distractors.push(roles.reject);
    delete roles.reject;
  }

  const expected = roles.expected ?? findReplyColumn(table, roles.prompt);
  if (expected === undefined || (roles.prompt === undefined && !template)) {
    throw diagnostics.refuse(describeMissing(table, roles, template !== undefined));
  }
  if (roles.expected !== undefined && [roles.prompt, ...inTemplate].includes(expected)) {
    throw diagnostics.refuse('the prompt and the key cannot come from the same column.');
  }
  if (roles.choices !== undefined && inTemplate.includes(roles.choices)) {
    throw diagnostics.refuse('leave the options out of the template: they are listed after it.');
  }
  return { ...roles, expected, template, options: offered, distractors, images };
}

/** Beside an image, a text that has the key is a description of the image, and would do the model's work. */
function dropRevealingContext(table: Table, roles: Roles, images: number[], diagnostics: Diagnostics): void {
  const { context, expected } = roles;
  if (context === undefined || expected === undefined) return;
  if (images.includes(context)) {
    delete roles.context;
  } else if (givesKeyAway(table, context, expected)) {
    const advice = `If the model should see it, pass --context-column ${letterOf(context)}.`;
    diagnostics.warn(`left ${nameColumn(table, context)} out of the prompt, as it states the key. ${advice}`);
    delete roles.context;
  }
}

/** The words of the headings over the key and over the wrong answers. */
function describeKey({ headings }: Table, { reject, expected }: Roles): string {
  return [reject, expected].map((column) => wordsIn(headings[column ?? -1] ?? '')).join(' ');
}

function findNamedColumn(table: Table, flag: string, wanted: string, diagnostics: Diagnostics): number {
  const headed = findByHeading(table.headings, wanted);
  const candidates = headed.length > 0 ? headed : findByLetter(table.headings, wanted);
  if (candidates.length > 0) return chooseOne(candidates, table, diagnostics, flag);
  throw diagnostics.refuse(`${flag}: no column is called ${quote(wanted)}. ${listColumns(table)}`);
}

/** An empty column gives way to the next likeliest, and so does an object where text is wanted. */
function findUsualColumn(table: Table, role: Role, taken: number[], diagnostics: Diagnostics): number | undefined {
  const candidates = findUsual(table.headings, HEADINGS[role], taken);
  if (candidates.length === 0) return undefined;
  const mayBeObject = role === 'expected' || role === 'choices' || role === 'context';
  const usable = candidates.filter((column) => valuesIn(table, column).some((cell) => mayBeObject || !isRecord(cell)));
  const flag = (FLAGGED_ROLES as readonly Role[]).includes(role) ? `--${role}-column` : undefined;
  if (usable.length > 0) return chooseOne(usable, table, diagnostics, flag);
  const next = findUsualColumn(table, role, [...taken, ...candidates], diagnostics);
  // The rows then say that their cells are empty, which is the true cause.
  return next ?? (role === 'prompt' || role === 'expected' ? candidates[0] : undefined);
}

/** A repeated heading does no harm if its columns agree. */
function chooseOne(candidates: number[], table: Table, diagnostics: Diagnostics, flag?: string): number {
  const [first, ...others] = candidates as [number, ...number[]];
  if (others.every((other) => areEqualColumns(table, first, other))) return first;
  const named = candidates.map((index) => `${letterOf(index)} (${quote(table.headings[index])})`);
  const advice = flag ? `Choose one by its letter, as in ${flag} ${letterOf(first)}.` : 'Rename one.';
  throw diagnostics.refuse(`columns ${listSome(named)} have the same heading and different cells. ${advice}`);
}

export function areEqualColumns({ rows }: Table, a: number, b: number): boolean {
  return rows.every(({ cells }) => textOf(cells[a]) === textOf(cells[b]));
}

/** With no header, two columns are a prompt and a key. So are more, with options between, if the keys are letters. */
function placeBareColumns(table: Table, roles: Roles, hasTemplate: boolean): number[] {
  const filled = [...table.headings.keys()].filter((column) => valuesIn(table, column).length > 0);
  const [first = 0, ...between] = filled.slice(0, -1);
  const last = filled.at(-1) ?? 0;
  const letters = between.map((_, index) => letterOf(index));
  const hasOptions = between.length > 1 && shareOf(valuesIn(table, last), (key) => letters.includes(textOf(key))) > 0.9;
  if (hasTemplate || first === last || (between.length > 0 && !hasOptions)) return [];
  roles.prompt ??= roles.expected === first ? last : first;
  roles.expected ??= roles.prompt === last ? first : last;
  return roles.prompt === first && roles.expected === last ? between : [];
}

function findOptionColumns(table: Table, headings: readonly string[], diagnostics: Diagnostics): number[] {
  const marks = headings.map((heading) => {
    const groups = OPTION_HEADING.exec(wordsIn(heading))?.groups;
    return groups?.mark ?? groups?.letter;
  });
  const start = marks.includes('0') ? 0 : 1;
  const columns: number[] = [];
  for (;;) {
    const wanted = marks.includes('a') ? letterOf(columns.length).toLowerCase() : String(start + columns.length);
    const candidates = indexesWhere(marks, (mark) => mark === wanted);
    if (candidates.length === 0) return columns.length > 1 ? columns : [];
    columns.push(chooseOne(candidates, table, diagnostics));
  }
}

/** Files for fine-tuning keep the key as the last message of the chat. */
function findReplyColumn(table: Table, prompt: number | undefined): number | undefined {
  return prompt !== undefined && shareOf(valuesIn(table, prompt), endsWithReply) > 0.5 ? prompt : undefined;
}

function describeMissing(table: Table, { prompt, expected }: Roles, hasTemplate: boolean): string {
  const missing = [
    ...(prompt === undefined && !hasTemplate ? [['"question"', '--prompt-column (or --template)']] : []),
    ...(expected === undefined ? [['"answer"', '--expected-column']] : []),
  ];
  const flags = `Pass ${missing.map(([, flag]) => flag).join(' and ')}`;
  if (!table.headings.some(Boolean)) return `there is no header to say which column is which. ${flags}, by letter.`;
  return `no column has a heading such as ${missing.map(([usual]) => usual).join(' or ')}. ${listColumns(table)} ${flags}.`;
}
