import { type Finding, counted, groupBy, shorten, withCommas } from '@swarph/base';
import type { InstanceValidation } from '@swarph/swe';
import { type Blocks, SEVERITY_TONES, gates, list, paragraph, section, strong, toned } from '../blocks/blocks.ts';
import { toTerminal } from '../blocks/to-terminal.ts';
import type { Paint } from '../text/terminal.ts';

const LIMIT = { most: 25, hint: '--json shows them' };
const ENDINGS = { passed: 'Passed.', rejected: 'Rejected.', 'not-run': 'No verdict.' };

export function instanceValidationText(validation: InstanceValidation, paint: Paint): string {
  const { source, instances_total: total, findings, outcome } = validation;
  const results = Object.entries(validation.gates).map(([name, status]) => {
    const own = findings.filter(({ gate }) => gate === name);
    const blocks = [...groupBy(own, ({ rule }) => rule).values()].map(describeRule);
    return { name, status, note: status === 'skipped' && '--execute runs the tests', blocks };
  });
  const ending = paragraph(toned(outcome === 'passed' ? 'good' : 'bad', ENDINGS[outcome]));
  return toTerminal([section([strong(source), ` (${counted(total, 'instance')})`], gates(results)), ending], paint);
}

function describeRule(findings: readonly Finding[]): Blocks {
  const [{ rule, severity }] = findings as [Finding];
  const count = findings.length > 1 && ` (${withCommas(findings.length)})`;
  const lines = findings.map((finding) => `${placeOf(finding)}: ${finding.message}`);
  const title = [toned(SEVERITY_TONES[severity], severity), ' ', rule, count];
  return section({ title, isIndented: true }, list(lines, LIMIT));
}

/** A faulty row's id may be the fault, so it goes by its place in the file. */
function placeOf({ gate, where = '', instance_id: id }: Finding): string {
  if (id === undefined) return where;
  return gate === 'schema' ? `${where}  ${shorten(id, 60)}` : id;
}
