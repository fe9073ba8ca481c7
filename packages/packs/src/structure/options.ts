import { type Option as ListEntry, type Task, readOptions } from '@swarph/engine';
import { type Text, fold, originalOf, squash } from './text.ts';
import { traitsOf } from './traits.ts';

export interface Option extends ListEntry {
  /** All that follows the label, as it was written, with its spaces. */
  written: string;
}

const KEY_LETTER = /^\(?([A-Za-z])[).]?$/;

/** The letter that a key is, in upper case. */
export function letterOf(task: Task): string | undefined {
  const { isLabel, isProse } = traitsOf(task);
  if (typeof task.expected !== 'string' || !(isLabel || isProse)) return undefined;
  return KEY_LETTER.exec(task.expected.trim())?.[1]?.toUpperCase();
}

export function choicesOf(task: Task): string[] {
  return ('choices' in task && task.choices) || [];
}

/** The last list from `from` on, with each option's text as it was written. */
export function listIn(text: Text, from: number, labels: 'letters' | 'numbers' | 'bullets' = 'letters'): Option[] {
  return readOptions(text.plain, { from, labels }).map(({ label, prefix, start, labelEnd, end }) => {
    const written = originalOf(text, { start: labelEnd, end }).replace(/\r$/, '');
    return { label, prefix, start, labelEnd, end, written, text: written.trim() };
  });
}

/** A list that is numbered or has bullets may be data or steps. It counts only if it offers the key. */
export function optionsOf(task: Task, text: Text, from: number): Option[] {
  const lettered = listIn(text, from);
  if (lettered.length > 1 || (lettered.length === 1 && letterOf(task))) return lettered;
  if (!traitsOf(task).isLabel) return [];
  const offersKey = (options: Option[]): boolean => options.length > 1 && keyedOption(options, task) !== undefined;
  const numbered = listIn(text, from, 'numbers');
  if (numbered.length === choicesOf(task).length && offersKey(numbered)) return numbered;
  const bulleted = listIn(text, from, 'bullets');
  return offersKey(bulleted) ? bulleted : [];
}

/** The option that the key names, by its label or by its text. A note in brackets or a mark may follow the text. */
export function keyedOption(options: readonly Option[], task: Task): Option | undefined {
  if (options.length === 0 || typeof task.expected === 'object') return undefined;
  const key = String(task.expected).trim();
  const label = letterOf(task) ?? (traitsOf(task).isLabel && key);
  const squashed = squash(fold(key));
  const isNamedBy = ({ label: own, text }: Option): boolean =>
    [text, `${own} ${text}`, text.replace(/ [([<←].*/, '')].some((name) => squash(fold(name)) === squashed);
  return (
    options.find((option) => option.label === label) ??
    options.find(({ text }) => text === key) ??
    (squashed && !letterOf(task) ? options.find(isNamedBy) : undefined)
  );
}
