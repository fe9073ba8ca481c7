import { counted } from '@swarph/base';
import type { Validation, ValidationBatch } from '@swarph/bench';
import type { Gate } from '@swarph/packs';
import { plain } from '../text/terminal.ts';
import { portablePath, worstFirst } from './located-finding.ts';
import { ruleDocs } from './rule-docs.ts';
import { type FormatOptions, gapIn, gatesOf, locatedFindings } from './validation-facts.ts';

const MOST_LINES = 200;
/** `[` too, since in a job's log `##[` starts a workflow command. */
const XML_MARKUP = /[&<>"[]/g;
const NOT_IN_XML = /[\p{Surrogate}\ufffe\uffff]/gu;

interface TestCase {
  name: string;
  /** A failure is a rejection, and an error is a gate that did not run. */
  problem?: { element: 'failure' | 'error' | 'skipped'; message: string };
  lines: string[];
}

/** A suite for each pack, with a test case for each gate. */
export function validationJunit(
  { validations, strict, failure }: ValidationBatch,
  options: FormatOptions = {},
): string {
  const suites = validations.map((validation) => ({
    name: portablePath(validation.file),
    cases: gatesOf(validation).map((gate) => caseOf(validation, gate, strict, options)),
  }));
  if (failure !== null) {
    const problem = { element: 'error', message: `Did not run: ${failure}` } as const;
    suites.push({ name: 'swarph', cases: [{ name: 'validate', problem, lines: [] }] });
  }
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="swarph bench validate" ${countsOf(suites.flatMap(({ cases }) => cases))}>`,
    ...suites.flatMap(({ name, cases }) => [
      `  <testsuite name="${xmlText(name)}" ${countsOf(cases)}>`,
      ...cases.map((testCase) => caseXml(name, testCase)),
      '  </testsuite>',
    ]),
    '</testsuites>',
  ].join('\n');
}

function caseOf(validation: Validation, gate: Gate, strict: boolean, { docsUrl, all }: FormatOptions): TestCase {
  const findings = worstFirst(locatedFindings(validation, strict).filter(({ rule }) => rule.startsWith(`${gate}/`)));
  const shown = all ? findings : findings.slice(0, MOST_LINES);
  const lines = [
    ...shown.map(
      ({ severity, rule, file, line, column, message }) => `${severity} ${rule} ${file}:${line}:${column} ${message}`,
    ),
    ...(shown.length < findings.length ? [`and ${findings.length - shown.length} more; --all shows them`] : []),
    ...new Set(shown.map(({ rule }) => `See ${ruleDocs(rule, docsUrl)}`)),
    ...(gate === 'discrimination' && validation.recorded !== null ? [`Recorded replies: ${validation.recorded}`] : []),
  ];
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  return { name: gate, lines, problem: problemOf(validation, gate, errors) };
}

function problemOf(validation: Validation, gate: Gate, errors: number): TestCase['problem'] {
  const gap = gapIn(validation, gate);
  if (gap === undefined) {
    return errors > 0 ? { element: 'failure', message: `Rejected: ${counted(errors, 'finding')}` } : undefined;
  }
  return validation.gates[gate] === 'skipped'
    ? { element: 'skipped', message: gap }
    : { element: 'error', message: `Did not run: ${gap}` };
}

function caseXml(suite: string, { name, problem, lines }: TestCase): string {
  const text = lines.map(xmlText).join('\n');
  const output = text && `<system-out>${text}</system-out>`;
  const body = problem
    ? `<${problem.element} message="${xmlText(problem.message)}">${text}</${problem.element}>`
    : output;
  return `    <testcase classname="${xmlText(suite)}" name="${name}">${body}</testcase>`;
}

function countsOf(cases: readonly TestCase[]): string {
  const count = (element: string): number => cases.filter(({ problem }) => problem?.element === element).length;
  return `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`;
}

function xmlText(text: string): string {
  return plain(text)
    .replace(NOT_IN_XML, '\ufffd')
    .replace(XML_MARKUP, (character) => `&#${character.charCodeAt(0)};`);
}
