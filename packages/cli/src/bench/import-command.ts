import { type Command, Option } from 'commander';
import { JSON_FLAG, examples, lazily, list, number } from '../flags.ts';

const oneOf = (flags: string, description: string, values: string[]): Option =>
  new Option(flags, description).choices(values);

/** A shell passes `\n` as two characters. `\\n` stays a backslash and a letter, as LaTeX's `\neq` needs. */
const unescapeNewlines = (text: string): string => text.replace(/\\(\\?)n/g, (_, isKept) => (isKept ? '\\n' : '\n'));

export function addImportCommand(bench: Command): void {
  bench
    .command('import')
    .description('make a pack of a spreadsheet or a dataset, and run the offline gates on it')
    .argument('<file>', 'CSV, TSV, xlsx, JSON, JSON lines, YAML, Parquet, or hf:OWNER/NAME')
    .requiredOption('--theme <name>', "the pack's name")
    .option('--system <text>', 'the system text that your real use would send, or a file of it')
    .option('--description <text>', 'what the pack measures, and where its data comes from')
    .option('--answer-in-context', 'the prompts hold their answers by design')
    .option('--out <file>', 'where to write the pack (default: standard output)')
    .option('--force', 'replace the --out file')
    .option('--skip-bad-rows', 'leave out, and name, rows that cannot become tasks')
    .option(...JSON_FLAG)
    .optionsGroup('The file:')
    .option('--sheet <name>', "a workbook's sheet, or the JSON field that holds the rows")
    .option('--config <name>', 'the config of a dataset on Hugging Face')
    .option('--split <name>', 'its split (default: test)')
    .option('--encoding <name>', 'of a CSV file, such as windows-1252 (default: UTF-8)')
    .option('--no-header', 'the first row is a task')
    .optionsGroup('Columns, by heading or letter (default: the usual headings):')
    .option('--template <text>', 'the prompt, with {{heading}} for a column and \\n for a new line', unescapeNewlines)
    .option('--prompt-column <column>', 'the question')
    .option('--expected-column <column>', 'the key')
    .option('--context-column <column>', 'a passage to put before the question')
    .option('--id-column <column>', "the task's id")
    .option('--class-column <column>', 'its row in the per-class view')
    .option('--group-column <column>', 'tasks that count as one unit')
    .option('--accept-column <column>', 'other right answers')
    .option('--reject-column <column>', 'answers that are known to be wrong')
    .option('--option-columns <list>', 'the options of a multiple-choice question', list)
    .option('--distractor-columns <list>', 'wrong options, to shuffle with the key', list)
    .optionsGroup('Keys (default: inferred):')
    .addOption(
      oneOf('--type <type>', 'of every task', [
        'numeric',
        'categorical',
        'ranking',
        'text',
        'expression',
        'set',
        'json',
      ]),
    )
    .option('--choices <list>', 'every allowed label, with commas between them', list)
    .option('--expected-pattern <regex>', 'finds the key in a longer field')
    .addOption(oneOf('--decimal <mark>', 'settles numbers such as 1,234', ['point', 'comma']))
    .addOption(oneOf('--option-key <form>', 'how a key names its option', ['letter', 'text', 'from-0', 'from-1']))
    .option('--seed <n>', 'decides the order of shuffled options (default: 0)', number)
    .addHelpText(
      'after',
      examples(
        'bench import questions.xlsx --theme billing --out billing.json',
        'bench import hf:openai/gsm8k --config main --theme gsm8k --out gsm8k.json',
        "bench import worked.jsonl --theme maths --expected-pattern 'Answer: (.+)'",
      ),
    )
    .action(lazily(() => import('./import.ts')));
}
