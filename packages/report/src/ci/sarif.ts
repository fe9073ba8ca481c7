import { VERSION, counted, shorten } from '@swarph/base';
import type { Location, Log, Notification, ReportingDescriptor } from 'sarif';
import { jsonText, plain } from '../text/terminal.ts';
import { type LocatedFinding, portablePath, worstFirst } from './located-finding.ts';
import { withoutWorkflowCommands } from './workflow-commands.ts';

const SCHEMA = 'https://json.schemastore.org/sarif-2.1.0.json';
/** GitHub keeps 5,000 results of a run, and refuses a file of more than 25,000 or 10 MB. */
const MOST_RESULTS = 5000;
const LONGEST_MESSAGE = 1000;
const LEVELS = { error: 'error', warning: 'warning', info: 'note' } as const;

interface SarifOptions {
  /** Why there is no verdict. These mark the run as unsuccessful, and are never results. */
  notRun: readonly Pick<LocatedFinding, 'message' | 'file' | 'line' | 'column'>[];
  /** What was left unchecked on purpose. */
  skipped: readonly Pick<LocatedFinding, 'message' | 'file'>[];
  /** Where a rule is explained: a web address, or a path in swarph's repository. */
  docsOf: (rule: string) => string;
}

/** A SARIF 2.1.0 log of one run. */
export function sarifText(findings: readonly LocatedFinding[], options: SarifOptions): string {
  const { notRun, skipped, docsOf } = options;
  const kept = worstFirst(findings).slice(0, MOST_RESULTS);
  const rules = [...new Set(kept.map(({ rule }) => rule))];
  const cut = findings.length - kept.length;
  const notifications = [
    ...notRun.map((cause) => notification('error', cause)),
    ...(cut > 0 ? [notification('warning', { message: `Left out: ${counted(cut, 'more finding')}.` })] : []),
    ...skipped.map((gap) => notification('note', gap)),
  ];
  const results = kept.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: rules.indexOf(finding.rule),
    level: LEVELS[finding.severity],
    message: { text: messageText(finding.message) },
    locations: [locationOf(finding)],
  }));
  const log: Log = {
    $schema: SCHEMA,
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'swarph', version: VERSION, rules: rules.map((id) => ruleOf(id, docsOf(id))) } },
        invocations: [
          {
            executionSuccessful: notRun.length === 0,
            toolExecutionNotifications: notifications.slice(0, MOST_RESULTS),
          },
        ],
        columnKind: 'utf16CodeUnits',
        results,
      },
    ],
  };
  return withoutWorkflowCommands(jsonText(log));
}

/** GitHub requires both descriptions and the help, which SARIF itself does not. */
function ruleOf(id: string, docs: string): ReportingDescriptor {
  const [gate, name = id] = id.split('/');
  return {
    id,
    shortDescription: { text: id.replace('/', ': ').replaceAll('-', ' ') },
    fullDescription: { text: `The rule ${name} of swarph's ${gate} gate.` },
    help: { text: `See ${docs}` },
    ...(URL.canParse(docs) && { helpUri: docs }),
  };
}

function notification(level: Notification.level, cause: Partial<LocatedFinding> & { message: string }): Notification {
  const place = cause.file === undefined ? {} : { locations: [locationOf(cause)] };
  return { level, message: { text: messageText(cause.message) }, ...place };
}

/** GitHub refuses a result with no location, so one that is about no file is placed at the root. */
function locationOf({ file = '.', line, column }: Partial<LocatedFinding>): Location {
  // Through bytes, as half of a surrogate pair cannot be encoded.
  const uri = Buffer.from(portablePath(file)).toString().split('/').map(encodeURIComponent).join('/');
  const region = { startLine: line || 1, ...(column && { startColumn: column }) };
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

/** Even SARIF's plain text has markup: `{0}` is a placeholder, and `[text](target)` a link. */
function messageText(message: string): string {
  return plain(shorten(message, LONGEST_MESSAGE)).replace(/[{}]/g, '$&$&').replaceAll('](', '] (');
}
