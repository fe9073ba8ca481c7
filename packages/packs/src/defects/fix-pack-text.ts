// The automatic fixes of `bench validate --fix`.
import { counted } from '@swarph/base';
import type { PackFile } from '../pack-file.ts';
import { checkSchema } from '../schema/check-schema.ts';
import { type TaskStructure, readTasks } from '../structure/read-tasks.ts';
import { originOf } from '../structure/text.ts';
import { restoreText } from './garbled-text.ts';

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** Gives the file's text with only the fixed strings rewritten, so that its layout stays, and a line for each fix. */
export function fixPackText(source: PackFile): { text: string; fixes: string[] } {
  const tasks = readTasks(checkSchema(source).part?.tasks ?? [], '').tasks;
  const evened = new Map(tasks.map((task) => [task.task.prompt, evenOptionSpaces(task)]));
  const fixes: string[] = [];
  let [line, lineCountedTo] = [1, 0];
  const text = source.text.replace(JSON_STRING, (literal, offset: number) => {
    const value = JSON.parse(literal) as string;
    const even = evened.get(value) ?? value;
    const fixed = restoreText(even);
    if (fixed === value) return literal;
    line += source.text.slice(lineCountedTo, offset).split('\n').length - 1;
    lineCountedTo = offset;
    if (even !== value)
      fixes.push(
        `${source.file}:${line}: removed ${counted(value.length - even.length, 'stray space')} before an option.`,
      );
    if (fixed !== even) fixes.push(`${source.file}:${line}: restored garbled characters: ${showChange(even, fixed)}`);
    return JSON.stringify(fixed);
  });
  return { text, fixes };
}

/** Where most options have one space after their label, extra spaces mark an option. In code, spaces may be meant. */
function evenOptionSpaces({ task: { prompt }, text, options }: TaskStructure): string {
  const padded = options.filter(({ written }) => /^ {2,3}\S.*$/.test(written));
  const isUsuallyOne = 2 * options.filter(({ written }) => /^ \S/.test(written)).length >= options.length;
  const makesTwins = padded.some((option) => options.some((other) => other !== option && other.text === option.text));
  if (!isUsuallyOne || makesTwins) return prompt;
  return padded.reduceRight((fixed, { labelEnd }) => {
    const at = originOf(text, labelEnd);
    return fixed.slice(0, at) + fixed.slice(at).replace(/^ +/, ' ');
  }, prompt);
}

function showChange(before: string, after: string): string {
  let at = 0;
  while (before[at] === after[at]) at += 1;
  const around = (text: string): string => JSON.stringify(text.slice(Math.max(0, at - 15), at + 15));
  return `${around(before)} is now ${around(after)}`;
}
