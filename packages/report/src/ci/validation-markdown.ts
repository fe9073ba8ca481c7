import { type GateStatus, withCommas } from '@swarph/base';
import type { Validation, ValidationBatch } from '@swarph/bench';
import { type Blocks, type Text, paragraph, paragraphs, strong, table, title } from '../blocks/blocks.ts';
import { toMarkdown } from '../blocks/to-markdown.ts';
import { describeValidations } from '../text/validation.ts';
import { portablePath } from './located-finding.ts';
import { type FormatOptions, OUTCOME_WORDS, changesSummary, outcomeSummary } from './validation-facts.ts';

/** GitHub drops a step's whole summary if it passes 1 MiB. */
const MOST_BYTES = 1_000_000;
const OUTCOME_ORDER = ['rejected', 'not-run', 'passed'];
const STATUS_WORDS: Record<GateStatus, Text> = {
  pass: 'pass',
  warn: strong('warn'),
  fail: strong('fail'),
  skipped: 'skipped',
  'not-run': strong('did not run'),
};

/** For a job summary or a comment: a table of packs and gates, then the terminal's report, rejected packs first. */
export function validationMarkdown(batch: ValidationBatch, options: FormatOptions = {}): string {
  const packs = OUTCOME_ORDER.flatMap((wanted) => batch.validations.filter(({ outcome }) => outcome === wanted)).map(
    (pack) => ({ ...pack, file: portablePath(pack.file) }),
  );
  const blocks = [
    title(`swarph: ${outcomeSummary(batch)}`),
    batch.failure !== null && paragraph(`There is no verdict: ${batch.failure}`),
    paragraphs(changesSummary(batch)),
    packs.length > 0 && [gateTable(packs), describeValidations(packs, options)],
  ];
  return withinLimit(toMarkdown(blocks));
}

function gateTable(packs: readonly Validation[]): Blocks {
  const rows = packs.map(({ file, outcome, tasks_total: tasks, gates }) => [
    file,
    outcome === 'passed' ? outcome : strong(OUTCOME_WORDS[outcome]),
    tasks === null ? '' : withCommas(tasks),
    ...[gates.schema, gates.leak, gates.discrimination, gates.calibration].map((status) => STATUS_WORDS[status]),
  ]);
  const header = ['pack', 'outcome', 'tasks', 'schema', 'leak', 'discrimination', 'calibration'];
  return table({ name: 'Gates by pack', header, rows, align: 'llrl', widestCell: Infinity });
}

function withinLimit(markdown: string): string {
  const bytes = Buffer.from(markdown);
  if (bytes.length <= MOST_BYTES) return markdown;
  const wholeLines = bytes.subarray(0, bytes.lastIndexOf('\n', MOST_BYTES)).toString();
  return `${wholeLines}\n\n**Cut here, to fit in a job summary.** \`--format json\` has every finding.`;
}
