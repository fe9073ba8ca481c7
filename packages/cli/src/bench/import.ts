import { counted, listSome, quote } from '@swarph/base';
import { type Pack, keyText } from '@swarph/engine';
import { type ImportOptions, importPack } from '@swarph/import';
import { jsonText } from '@swarph/report';
import { type Command, Option } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG, list, number } from '../flags.ts';
import { type Outcome, complain, note, print, warn } from '../output.ts';
import { readSystemText } from './system-text.ts';

const MOST_SHOWN = 1500;

const oneOf = (flags: string, description: string, values: string[]): Option =>
  new Option(flags, description).choices(values);

/** A shell passes `\n` as two characters. `\\n` stays a backslash and a letter, as LaTeX's `\neq` needs. */
const unescapeNewlines = (text: string): string => text.replace(/\\(\\?)n/g, (_, isKept) => (isKept ? '\\n' : '\n'));

export function addCommand(bench: Command): void {
  bench
    .command('import')
    .description('make a pack from a spreadsheet or a dataset, and run the offline gates on it')
    .argument('<file>', 'CSV, TSV, xlsx, JSON, JSON lines, YAML, Parquet, a promptfoo config, or hf:OWNER/NAME')
    .requiredOption('--theme <name>', "the pack's name")
    .option('--system <text>', 'the system prompt that your application sends, as text or a file')
    .option('--description <text>', 'what the pack measures, and where its data comes from')
    .option('--verbatim', 'add nothing to the prompts, and write no system text')
    .option('--answer-in-context', 'the prompts contain their answers on purpose, as in reading comprehension')
    .option('--out <file>', 'where to write the pack (default: standard output)')
    .option('--force', 'replace the --out file, and keep the ids and meta of its unchanged tasks')
    .option('--skip-bad-rows', 'skip and list the rows that cannot become tasks')
    .option(...JSON_FLAG)
    .optionsGroup('The file:')
    .option('--sheet <name>', "a workbook's sheet, or the JSON field that holds the rows")
    .option('--config <name>', 'the config of a dataset on Hugging Face')
    .option('--split <name>', 'the split of a dataset on Hugging Face (default: test)')
    .option('--encoding <name>', 'the encoding of a CSV file, such as windows-1252 (default: UTF-8)')
    .option('--prompt <n>', 'import only this prompt of a promptfoo config, counted from 1 (default: all)', number)
    .option('--no-header', 'the first row is a task, not a header')
    .optionsGroup('Columns, by heading or letter (default: the usual headings):')
    .option('--template <text>', 'the prompt, with {{heading}} for a column and \\n for a new line', unescapeNewlines)
    .option('--prompt-column <column>', 'the column with the question')
    .option('--expected-column <column>', 'the column with the expected answer (the key)')
    .option('--context-column <column>', 'a passage to put before the question')
    .option('--id-column <column>', "the task's id")
    .option('--class-column <column>', "the task's category, for accuracy by class")
    .option('--group-column <column>', 'tasks with the same value here count as one unit in the statistics')
    .option('--accept-column <column>', 'other right answers')
    .option('--reject-column <column>', 'answers that are known to be wrong')
    .option('--option-columns <list>', 'the options of a multiple-choice question', list)
    .option('--distractor-columns <list>', 'wrong options, to shuffle with the key', list)
    .option('--image-columns <list>', "the task's images; '' for none", list)
    .optionsGroup('Keys (default: inferred):')
    .addOption(
      oneOf('--type <type>', 'the type of every task', [
        'numeric',
        'categorical',
        'ranking',
        'text',
        'expression',
        'set',
        'json',
      ]),
    )
    .option('--keys <file>', 'a second file with the expected answers, joined by id')
    .option('--choices <list>', 'every allowed label, with commas between them', list)
    .option('--expected-pattern <regex>', 'extract the expected answer from a longer field with this pattern')
    .addOption(oneOf('--decimal <mark>', 'the decimal mark, for ambiguous numbers such as 1,234', ['point', 'comma']))
    .addOption(oneOf('--option-key <form>', 'how a key names its option', ['letter', 'text', 'from-0', 'from-1']))
    .option('--seed <n>', 'random seed for shuffling options (default: 0)', number)
    .addHelpText(
      'after',
      examples(
        'bench import questions.xlsx --theme billing --out billing.json',
        'bench import hf:openai/gsm8k --config main --theme gsm8k --out gsm8k.json',
        'bench import promptfooconfig.yaml --theme support --out support.json',
        "bench import worked.jsonl --theme maths --expected-pattern 'Answer: (.+)'",
      ),
    )
    .action(asAction(importFile));
}

async function importFile(file: string, flags: ImportOptions & { json?: boolean }): Promise<Outcome> {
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
    ['images', listSome((task.images ?? []).map((source) => quote(source, 60)))],
    ['key', `${keyText(task)}  (${task.type})`],
    ['accept', listAnswers(task.accept ?? [])],
    ['reject', listAnswers(('reject' in task && task.reject) || [])],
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
