import { counted, listSome, quote } from '@swarph/base';
import { type Pack, keyText } from '@swarph/engine';
import { type ImportOptions, importPack } from '@swarph/import';
import { jsonText } from '@swarph/report';
import { type Outcome, complain, note, print, warn } from '../output.ts';
import { readSystemText } from './system-text.ts';

const MOST_SHOWN = 1500;

export default async function importFile(file: string, flags: ImportOptions & { json?: boolean }): Promise<Outcome> {
  const result = await importPack(file, { ...flags, system: flags.system && readSystemText(flags.system) });
  if (flags.json) print(jsonText(result));
  else if (flags.out === undefined) print(jsonText(result.pack));

  result.info.forEach(note);
  note(describeFirstTask(result.pack));
  result.warnings.forEach(warn);
  result.errors.forEach(complain);
  const tasks = counted(result.pack.tasks.length, 'task');
  const made = flags.out === undefined ? `Imported ${tasks}.` : `Wrote ${tasks} to ${flags.out}.`;
  note(`${made} The offline gates ${result.ok ? 'pass' : 'reject'} the pack; no model was asked.`);
  return result.outcome;
}

/** The first task as the model will see it, with its key: the quickest way to notice a misread. */
function describeFirstTask({ system = '', tasks }: Pack): string {
  const task = tasks[0]!;
  const listAnswers = (answers: readonly unknown[]): string => listSome(answers.map((answer) => quote(answer)));
  const parts: [label: string, text: string][] = [
    ['system', system],
    ...(task.history ?? []).map(({ role, content }): [string, string] => [role, content]),
    ['user', task.prompt],
    ['key', `${keyText(task)}  (${task.type})`],
    ['accept', listAnswers(task.accept ?? [])],
    ['reject', listAnswers((task.type === 'text' && task.reject) || [])],
  ];
  const lines = parts.filter(([, text]) => text).map(([label, text]) => `${label}: ${cutMiddle(text)}`);
  return ['The first task, as the model will see it:', ...lines].join('\n');
}

/** The question and the options come at the end of a long prompt. */
function cutMiddle(text: string): string {
  if (text.length <= MOST_SHOWN) return text;
  const left = counted(text.length - MOST_SHOWN, 'character');
  return `${text.slice(0, MOST_SHOWN / 3)} [${left} not shown] ${text.slice((-2 * MOST_SHOWN) / 3)}`;
}
