import { shorten } from '@swarph/base';
import { plain } from '../text/terminal.ts';
import { type LocatedFinding, portablePath } from './located-finding.ts';

const COMMANDS = { error: 'error', warning: 'warning', info: 'notice' } as const;
/** The runner cuts a message at 4,096 characters. */
const LONGEST_MESSAGE = 2000;
const INDENTED_COLONS = /^([^\S\n]*):(?=:)/gm;

/**
 * GitHub's runner obeys `::name` at the start of a line, and `##[name]` anywhere in one. They are written as escapes,
 * so that JSON reads back the same.
 */
export function withoutWorkflowCommands(text: string): string {
  return text.replaceAll('##[', '##\\u005b').replace(INDENTED_COLONS, '$1\\u003a');
}

/** The workflow command that puts a finding on its line. `footer` is our own text. */
export function annotation({ rule, severity, message, file, line, column }: LocatedFinding, footer?: string): string {
  const properties = Object.entries({ file: file && portablePath(file), line, col: column, title: rule })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escaped(String(value)).replace(/[:,]/g, encodeURIComponent)}`);
  const lines = [shorten(message, LONGEST_MESSAGE), ...(footer === undefined ? [] : [footer])];
  return `::${COMMANDS[severity]} ${properties.join(',')}::${lines.map(escaped).join('%0A')}`;
}

function escaped(text: string): string {
  return withoutWorkflowCommands(plain(text)).replaceAll('%', '%25');
}
