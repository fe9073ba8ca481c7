import { type GateStatus, type Severity, counted, groupBy, shorten, sumIfKnown, withCommas } from '@swarph/base';
import type { Validation } from '@swarph/bench';
import type { PlacedFinding } from '@swarph/packs';
import {
  type Blocks,
  SEVERITIES,
  SEVERITY_TONES,
  type Text,
  gates,
  group,
  list,
  paragraph,
  paragraphs,
  section,
  strong,
  toned,
} from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import { ruleDocs } from '../ci/rule-docs.ts';
import { type FormatOptions, REMINDER_RULE, isWaiver } from '../ci/validation-facts.ts';
import { spentText } from './figures.ts';
import type { Paint } from './terminal.ts';

/** Findings shown for each rule, so that a large pack gives a screenful. Errors must all be fixed, so more show. */
const MOST_SHOWN: Record<Severity, number> = { error: 10, warning: 3, info: 3 };
const LONGEST_MESSAGE = 1000;

/** These describe a pack and its models, and ask for no action. */
const REMARK_RULE = /^discrimination\/(all-ace|all-fail|one-answer|baseline-unbeaten)$/;

export interface ValidationTextOptions extends FormatOptions {
  paint: Paint;
}

export function validationsText(validations: readonly Validation[], options: ValidationTextOptions): string {
  return toTerminal(describeValidations(validations, options), options.paint);
}

export function describeValidations(validations: readonly Validation[], options: FormatOptions): Blocks {
  // It is the same for every pack, so it stands once.
  const findings = validations.flatMap((validation) => validation.findings);
  const reminder = findings.find(({ rule }) => rule === REMINDER_RULE);
  const remarks = options.all ? 0 : findings.filter(({ rule }) => REMARK_RULE.test(rule)).length;
  const closing = [
    ...(remarks > 0 ? [`--all shows ${counted(remarks, 'remark')} on easy tasks, hard tasks and weak models.`] : []),
    ...(reminder ? [reminder.message] : []),
    ...spendNote(validations),
    summaryOf(validations),
  ];
  return [validations.map((validation) => describePack(validation, options)), group(paragraphs(closing))];
}

function describePack(validation: Validation, options: FormatOptions): Blocks {
  const { file, theme, tasks_total: tasks, gates: statuses, findings, outcome } = validation;
  const facts = [theme && shorten(theme, 80), tasks && counted(tasks, 'task')].filter(Boolean).join(', ');
  const results = Object.entries(statuses).map(([name, status]) => {
    const own = findings.filter(({ gate, rule }) => gate === name && rule !== REMINDER_RULE);
    const worstFirst = SEVERITIES.flatMap((wanted) =>
      own.filter(({ severity, rule }) => severity === wanted && (options.all || !REMARK_RULE.test(rule))),
    );
    const byRule = [...groupBy(worstFirst, ({ rule, severity }) => `${severity} ${rule}`).values()];
    const note = noteOn(name, status, own.length > 0, validation);
    return { name, status, note, blocks: byRule.map((same) => describeRule(file, same, options)) };
  });
  const isByStrict = outcome === 'rejected' && !Object.values(statuses).includes('fail');
  return section(
    [strong(file), facts && ` (${facts})`],
    gates(results),
    isByStrict && paragraph('  Rejected, as --strict allows no warning.'),
  );
}

function noteOn(
  gate: string,
  status: GateStatus,
  hasFindings: boolean,
  { recorded, gates: { schema } }: Validation,
): string {
  if (gate === 'discrimination' && recorded !== null) return `from recorded replies: ${recorded}`;
  if (status !== 'skipped' || hasFindings) return '';
  if (schema === 'fail' || schema === 'not-run') return 'the pack must pass the schema gate first';
  return gate === 'discrimination'
    ? 'no models were asked (--reference-models or --replies)'
    : 'no meta.calibration to check';
}

function describeRule(file: string, findings: readonly PlacedFinding[], { all, docsUrl }: FormatOptions): Blocks {
  const [{ rule, severity }] = findings as [PlacedFinding];
  const showsAll = all || isWaiver(rule) || findings.length === MOST_SHOWN[severity] + 1;
  const most = showsAll ? findings.length : MOST_SHOWN[severity];
  const advice = new Set(findings.slice(0, most).flatMap((finding) => finding.advice ?? []));
  // A relative link would lead into the user's repository, where the docs are not.
  const name = { text: rule, href: docsUrl && ruleDocs(rule, docsUrl) };
  const count = findings.length > 1 && ` (${withCommas(findings.length)})`;
  return section(
    { title: [toned(SEVERITY_TONES[severity], severity), ' ', name, count], isIndented: true },
    list(
      findings.map((finding) => shorten(findingLine(file, finding), LONGEST_MESSAGE)),
      { most, hint: '--all shows them' },
    ),
    paragraphs([...advice].map((text) => `→ ${text}`)),
  );
}

function findingLine(file: string, { line, column, task_id: id, message, severity }: PlacedFinding): string {
  const isOfWholePack = id === undefined && ((line === 1 && column === 1) || severity === 'info');
  if (isOfWholePack) return message;
  return `${file}:${line}:${column}  ${id === undefined ? '' : `task ${shorten(id, 60)}: `}${message}`;
}

function summaryOf(validations: readonly Validation[]): Text {
  const counts = [...groupBy(validations, ({ outcome }) => outcome)].map(([outcome, { length }], index) => {
    const words = outcome === 'not-run' ? 'with no verdict' : outcome;
    return [index > 0 && ', ', toned(outcome === 'passed' ? 'good' : 'bad', `${counted(length, 'pack')} ${words}`)];
  });
  return [counts, ` (engine ${validations[0]?.engine_version}).`];
}

function spendNote(validations: readonly Validation[]): string[] {
  const usd = sumIfKnown(validations.map(({ cost_usd = 0 }) => cost_usd));
  return usd === 0 ? [] : [`Spent on models: ${spentText(usd)}.`];
}
