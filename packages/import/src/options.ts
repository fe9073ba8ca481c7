import { type OptionsOf, hostOptions, strings, z } from '@swarph/base';
import { CELL_TYPES } from './cell-types.ts';

/** A column is given by its heading or by its letter. Whatever is left out is inferred. */
export const importOptions = {
  theme: z.string(),
  system: z.string(),
  description: z.string(),
  answerInContext: z.boolean(),
  /** A second file, whose columns are joined to the rows by id. */
  keys: z.string(),
  /** A workbook's sheet, or the field of a JSON object that holds the rows. */
  sheet: z.string(),
  /** The config of a dataset on Hugging Face. */
  config: z.string(),
  /** The split of a dataset on Hugging Face. */
  split: z.string(),
  /** The encoding of a CSV file that has no BOM, such as `windows-1252`. The default is UTF-8. */
  encoding: z.string(),
  /** False if the first row is a task. */
  header: z.boolean(),
  /** Makes the prompt from columns, each written as `{{heading}}`. */
  template: z.string(),
  /** Adds nothing to a prompt, and writes no system text. */
  verbatim: z.boolean(),
  /** Which of a promptfoo config's prompts to import, from 1. The default is all. */
  prompt: z.number(),
  promptColumn: z.string(),
  expectedColumn: z.string(),
  contextColumn: z.string(),
  idColumn: z.string(),
  classColumn: z.string(),
  groupColumn: z.string(),
  /** Other right answers. */
  acceptColumn: z.string(),
  /** Answers that are known to be wrong, and that the model is not shown. */
  rejectColumn: z.string(),
  /** One column for each option, or one column that holds them all. */
  optionColumns: strings,
  /** Wrong options, which are shuffled with the key. */
  distractorColumns: strings,
  /** The images of each task: paths from the file's folder, or embedded. An empty list means that there are none. */
  imageColumns: strings,
  /** Decides the order of shuffled options. The default is 0. */
  seed: z.number(),
  /** A regular expression that finds the key in its cell. */
  expectedPattern: z.string(),
  /** The type of every task. */
  type: z.enum(CELL_TYPES),
  /** Every label that a categorical or set task allows. */
  choices: strings,
  decimal: z.enum(['point', 'comma']),
  /** How the key of a multiple-choice row names its option. */
  optionKey: z.enum(['text', 'letter', 'from-0', 'from-1']),
  /** Leaves out, and names, the rows that cannot become tasks. Otherwise one such row stops the import. */
  skipBadRows: z.boolean(),
  /** Where to write the pack. */
  out: z.string(),
  /** Replaces `out`. */
  force: z.boolean(),
  /** Replaces `process.env`, for `HF_ENDPOINT`, `HF_TOKEN` and proxies. */
  env: hostOptions.env,
};

export type ImportOptions = OptionsOf<typeof importOptions> & { theme: string };
export type DecimalMark = z.output<typeof importOptions.decimal>;
export type OptionKey = z.output<typeof importOptions.optionKey>;
