// Writes a statement from what the tests do without the fix. It says what is wrong, and nothing of why.
import { stripVTControlCharacters } from 'node:util';
import { shorten } from '@swarph/base';
import { findCause } from '../logs/find-cause.ts';
import { isFailing } from '../logs/log-format.ts';
import { findLogFormat, parseLog } from '../logs/parse-log.ts';
import type { ChangedFile } from './changed-files.ts';
import { mentions } from './names.ts';
import { blocksAround } from './outline.ts';
import { type TestBlock, findTestBlocks } from './test-blocks.ts';

/** The other failing tests stay hidden, to show whether a fix is general. With over twice as many, too much is unsaid. */
const MOST_EXAMPLES = 3;
/** Of a longer test, such as a table of cases, only the changes and the end are shown. */
const LONGEST_WHOLE_TEST = 40;
const CONTEXT_LINES = 4;
const CLOSING_LINES = 20;
const MOST_EXAMPLE_LINES = 120;
const MOST_MESSAGE_LINES = 30;
const COMMENT = /^\s*(#(?!\[)|\/\/|\/?\*+( |\/|$))/;
/** A stack trace leads to the faulty function. */
const STACK_FRAME = /^\s*(at:? |File ")|:\d+:\d+\)?$|\bnode:internal\b/;
const ABSOLUTE_PATH = /(?<![\w/:.])(\/[\w.@+-]+){2,}\.(py|[cm]?[jt]sx?|go|rs)\b/g;

export interface Failure {
  parser: string;
  /** Of a run without the fix. */
  log: string;
  /** Tests that pass only with the fix. */
  ids: readonly string[];
  /** The test files that ran, changed or not. */
  files: readonly ChangedFile[];
  /** The statement names none of these. */
  internalNames: readonly string[];
}

interface Example {
  file: ChangedFile;
  block: TestBlock;
  /** Empty where the test never ran, as its file did not load. */
  message: string[];
}

/** Undefined where the failure cannot be shown briefly and in full. */
export function describeFailure(failure: Failure): string | undefined {
  const examples = listExamples(failure);
  // Tests that are generated from fixtures or from a table have no block of their own. Their changes are all shown.
  const isGenerated = examples.length === 0;
  if ((isGenerated ? failure.ids : examples).length > 2 * MOST_EXAMPLES) return undefined;
  const shown = examples.slice(0, MOST_EXAMPLES);
  const said = isGenerated
    ? failure.ids.slice(0, MOST_EXAMPLES).map((id) => messageOf(failure, id))
    : shown.map(({ message }) => message);
  const messages = said.map((lines) => lines.join('\n')).filter(Boolean);
  const seen = messages.length > 0 ? [...new Set(messages)] : tidy([findCause(failure.log) ?? ''], failure);
  const excerpts = [...new Set(shown.map(({ file }) => file))].map((file) => ({
    path: file.path,
    lines: excerptOf(
      file,
      shown.flatMap((example) => (example.file === file ? [example.block] : [])),
    ),
  }));
  // A fixture or a snapshot may hold what the test expects, and a runner's message often cuts that short.
  const data = failure.files
    .filter((file) => file.touched.length > 0 && file.lines.some(Boolean))
    .filter((file) => isGenerated || findTestBlocks(file).length === 0)
    .map((file) => ({ path: file.path, lines: changesOf(file) }));
  const length = [...excerpts, ...data].flatMap(({ lines }) => lines).length;
  if (seen.length === 0 || length === 0 || length > MOST_EXAMPLE_LINES) return undefined;
  if (isGenerated && messages.length === 0) return undefined;

  const isSecret = (path: string): boolean => failure.internalNames.some((name) => mentions(path, name));
  return [
    isGenerated ? 'The tests fail on the cases below, and should pass.' : 'The code below should pass, and it fails.',
    ...excerpts.flatMap(({ path, lines }) => [
      ...(isSecret(path) ? [] : [`It uses the imports and helpers of \`${path}\`.`]),
      fenced(lines.join('\n')),
    ]),
    ...data.flatMap(({ path, lines }) => [`The tests have this in \`${path}\`:`, fenced(lines.join('\n'))]),
    'What happens instead:',
    ...seen.map(fenced),
    'Fix the behaviour in general, and not only for these inputs.',
  ].join('\n\n');
}

/** One crash or compile error fails every test near it, so those that the commit changed are preferred. */
function listExamples(failure: Failure): Example[] {
  const { parser, log, ids, files } = failure;
  const statuses = parseLog(parser, log);
  const failing = files.flatMap((file) =>
    findTestBlocks(file).flatMap((block) => {
      const own = ids.filter((id) => block.hasId(id));
      return own.length > 0 ? [{ file, block, failedId: own.find((id) => isFailing(statuses.get(id))) }] : [];
    }),
  );
  const changed = failing.filter(({ block }) => block.isChanged);
  const chosen = changed.length > 0 ? changed : failing.filter(({ failedId }) => failedId !== undefined);
  return chosen
    .map(({ file, block, failedId }) => ({
      file,
      block,
      message: failedId === undefined ? [] : messageOf(failure, failedId),
    }))
    .sort((a, b) => Number(b.message.length > 0) - Number(a.message.length > 0));
}

function messageOf(failure: Failure, id: string): string[] {
  return tidy(findLogFormat(failure.parser).explain?.(failure.log, id) ?? [], failure);
}

function tidy(message: readonly string[], { internalNames }: Failure): string[] {
  const lines = message
    .map((line) => shorten(stripVTControlCharacters(line).trimEnd(), 400).replace(ABSOLUTE_PATH, '...'))
    .filter((line) => line !== '' && !STACK_FRAME.test(line) && !internalNames.some((name) => mentions(line, name)));
  return dedent(lines.length > MOST_MESSAGE_LINES ? [...lines.slice(0, MOST_MESSAGE_LINES), '...'] : lines);
}

/** The tests, the groups that contain them, and the helpers that came with them. Comments often tell the cause. */
function excerptOf(file: ChangedFile, shown: readonly TestBlock[]): string[] {
  const { lines, added, touched } = file;
  const blocks = findTestBlocks(file);
  const groupsOf = ({ start }: TestBlock): number[] => blocksAround(lines, start);
  const groups = new Set(blocks.flatMap(groupsOf));
  const isHelper = (index: number): boolean =>
    !groups.has(index) && !blocks.some(({ start, end }) => index >= start && index <= end);
  const helpers = added
    .filter(isHelper)
    .filter((index, place, all) => /\w/.test(lines[index]!) || all[place - 1] === index - 1);

  const wanted = new Set([...helpers, ...shown.flatMap(groupsOf)]);
  // A changed row of a table means nothing without the first lines of the case that holds it.
  const heads = touched.flatMap((index) => blocksAround(lines, index));
  const changes = new Set([...indexesNear(file, touched), ...heads.flatMap((head) => [head, head + 1, head + 2])]);
  for (const { start, end } of shown)
    for (let index = start; index <= end; index += 1) {
      const isNeeded = index < start + CONTEXT_LINES || index > end - CLOSING_LINES || changes.has(index);
      if (end - start < LONGEST_WHOLE_TEST || isNeeded) wanted.add(index);
    }
  const code = withoutComments(linesAt(file, wanted));
  return withoutDocstrings(code.join('\n')).trimEnd().split('\n');
}

/** In a file of tests, comments often tell the cause. In a fixture they are data. */
function changesOf(file: ChangedFile): string[] {
  const lines = linesAt(file, indexesNear(file, file.touched));
  return findTestBlocks(file).length > 0 ? withoutComments(lines) : lines;
}

function indexesNear({ lines }: ChangedFile, places: readonly number[]): Set<number> {
  const offsets = Array.from({ length: 2 * CONTEXT_LINES + 1 }, (_, offset) => offset - CONTEXT_LINES);
  return new Set(places.flatMap((place) => offsets.map((offset) => place + offset)).filter((index) => index in lines));
}

/** In order, with `...` where code is skipped. */
function linesAt({ lines }: ChangedFile, wanted: ReadonlySet<number>): string[] {
  const indexes = [...wanted].sort((a, b) => a - b);
  return indexes.flatMap((index, place) => {
    const skipped = place > 0 ? lines.slice(indexes[place - 1]! + 1, index) : [];
    const gap = skipped.some((line) => /\S/.test(line)) ? ['...'] : skipped.slice(0, 1);
    return [...gap, lines[index]!];
  });
}

const withoutComments = (lines: readonly string[]): string[] => lines.filter((line) => !COMMENT.test(line));

const withoutDocstrings = (code: string): string => code.replace(/(?<=:\n) +r?"""[^]*?"""\n/g, '');

function dedent(lines: readonly string[]): string[] {
  const indent = Math.min(...lines.filter((line) => line !== '...').map((line) => line.search(/\S/)));
  return lines.map((line) => (line === '...' ? line : line.slice(indent)));
}

function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}\n${text}\n${fence}`;
}
