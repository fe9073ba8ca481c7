import { counted } from '@swarph/base';
import type { ValidationBatch } from '@swarph/bench';
import { plain } from '../text/terminal.ts';
import { type LocatedFinding, worstFirst } from './located-finding.ts';
import { ruleDocs } from './rule-docs.ts';
import {
  type FormatOptions,
  OUTCOME_WORDS,
  changesSummary,
  isNotRun,
  locatedFindings,
  needsAttention,
  outcomeSummary,
  skippedGates,
} from './validation-facts.ts';
import { annotation, withoutWorkflowCommands } from './workflow-commands.ts';

/** GitHub shows this many annotations of each severity for a step, and drops the rest without a word. */
const MOST_ANNOTATIONS = 10;
const MOST_LOG_LINES = 200;

/** Annotations, then lines for the job's log: the findings that did not fit, and each pack's outcome. */
export function validationGithub(batch: ValidationBatch, { docsUrl, all }: FormatOptions = {}): string {
  const { validations, strict, failure } = batch;
  const stopped: LocatedFinding[] =
    failure === null ? [] : [{ rule: 'Did not run', severity: 'error', message: failure }];
  const annotations = stopped.map((finding) => annotation(finding));
  const room = { error: MOST_ANNOTATIONS - stopped.length, warning: MOST_ANNOTATIONS, info: MOST_ANNOTATIONS };
  const rest: LocatedFinding[] = [];

  const byPack = validations.map((validation) => locatedFindings(validation, strict).filter(needsAttention));
  for (const finding of worstFirst(inTurns(byPack))) {
    const title = isNotRun(finding) ? `Did not run (${finding.rule})` : finding.rule;
    if (room[finding.severity]-- <= 0) rest.push(finding);
    else annotations.push(annotation({ ...finding, rule: title }, `See ${ruleDocs(finding.rule, docsUrl)}`));
  }

  const log = [
    ...overflowLines(rest, all ? rest.length : MOST_LOG_LINES),
    ...validations.flatMap((validation) => [
      `Pack ${validation.file}: ${OUTCOME_WORDS[validation.outcome]}`,
      ...(validation.recorded === null ? [] : [`  Recorded replies: ${validation.recorded}`]),
      ...skippedGates(validation).map((line) => `  ${line}`),
    ]),
    ...changesSummary(batch),
    `swarph: ${outcomeSummary(batch)}.`,
  ];
  return [...annotations, ...log.map((line) => withoutWorkflowCommands(plain(line)))].join('\n');
}

/** Each pack's first finding comes before any pack's second, so that one pack cannot use up the annotations. */
function inTurns(byPack: readonly LocatedFinding[][]): LocatedFinding[] {
  return byPack
    .flatMap((findings) => worstFirst(findings).map((finding, turn) => ({ finding, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ finding }) => finding);
}

function overflowLines(rest: readonly LocatedFinding[], most: number): string[] {
  if (rest.length === 0) return [];
  return [
    `Past GitHub's limit on annotations, ${counted(rest.length, 'more finding')}:`,
    ...rest
      .slice(0, most)
      .map((found) => `  ${found.severity} ${found.rule} ${found.file}:${found.line} ${found.message}`),
    ...(rest.length > most ? ['  --all shows the rest.'] : []),
  ];
}
