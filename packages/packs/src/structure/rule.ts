import { quote } from '@swarph/base';
import type { HistoryTurn, Task } from '@swarph/engine';
import type { JsonPath, PackFinding } from '../finding.ts';
import type { TaskStructure } from './read-tasks.ts';
import { type Span, type Text, originOf } from './text.ts';

/** What the manual, the tests and `meta.waive` know of a rule. */
export interface RuleEntry {
  id: `${'schema' | 'leak'}/${string}`;
  /** What the rule finds, in Markdown. */
  description: string;
  advice: string;
  excuses?: readonly Pick<Excuse, 'name'>[];
  /** The manual shows the first of each kind. Every excuse must be needed by a clean one. */
  examples: { flagged: readonly Example[]; clean: readonly Example[] };
}

/** A rule that looks at one task at a time. */
export interface Rule<Subject extends TaskStructure = TaskStructure, Found extends Hit = Hit> extends RuleEntry {
  find(subject: Subject): Found[];
  excuses?: readonly Excuse<Subject, Found>[];
}

/** An innocent explanation of what a rule found. */
export interface Excuse<Subject = TaskStructure, Found = Hit> {
  /** Completes "Excused if it is". */
  name: string;
  explains(found: Found, subject: Subject): boolean;
}

/** A task in a small pack. Without `type`, the key's shape decides it, and a string is a label. */
export interface Example {
  expected: Task['expected'];
  prompt: string;
  type?: Task['type'];
  id?: string;
  choices?: string[];
  history?: HistoryTurn[];
  tools?: Task['tools'];
  response_schema?: Task['response_schema'];
  system?: string;
  /** The tasks that come before it. */
  others?: [expected: Task['expected'], prompt: string][];
  /** How often all the tasks are repeated, with `#` counting up. */
  repeats?: number;
}

/** One of a pack's texts, and the way to it. */
export interface Source {
  text: Text;
  path: JsonPath;
}

/** What a rule finds in one task. */
export interface Hit {
  severity: 'error' | 'warning';
  message: string;
  /** The passage to show and point at. */
  span?: Span;
  /** The text of the span, if that is not the prompt. */
  source?: Source;
}

/** How much of its line is shown before and after a passage. */
const CONTEXT = { before: 50, after: 20 };
const LONGEST_PASSAGE = 160;

/** The first error that nothing excuses, or else the first such warning. */
export function worstHit<Subject extends TaskStructure, Found extends Hit>(
  { excuses = [] }: Rule<Subject, Found>,
  subject: Subject,
  hits: readonly Found[],
): Found | undefined {
  if (hits.length === 0) return undefined;
  const isUnexcused = (hit: Found): boolean => !excuses.some((excuse) => excuse.explains(hit, subject));
  const firstOf = (severity: Hit['severity']): Found | undefined =>
    hits.find((hit) => hit.severity === severity && isUnexcused(hit));
  return firstOf('error') ?? firstOf('warning');
}

export function findingOf({ id, advice }: RuleEntry, structure: TaskStructure, hit: Hit): PackFinding {
  const { severity, message, span } = hit;
  const { text, path } = hit.source ?? { text: structure.text, path: ['tasks', structure.index, 'prompt'] };
  const finding = { rule: id, severity, task_id: structure.task.id, message, advice, path };
  if (!span) return finding;
  const [start, end] = [originOf(text, span.start), originOf(text, span.end)];
  const passage = quote(passageAround(text.original, { start, end }), LONGEST_PASSAGE);
  return { ...finding, message: `${message}: ${passage}`, offset: start };
}

/** The span with some whole words of its line on either side. */
function passageAround(text: string, { start, end }: Span): string {
  const before = text
    .slice(Math.max(0, start - CONTEXT.before), start)
    .split('\n')
    .at(-1)!;
  const [after = ''] = text.slice(end, end + CONTEXT.after).split(/[\r\n]/);
  const opening = before.length < CONTEXT.before ? before : `…${before.replace(/^\S* |^[\udc00-\udfff]/, '')}`;
  const closing = after.length < CONTEXT.after ? after : `${after.replace(/ \S*$|[\ud800-\udbff]$/, '')}…`;
  return `${opening}${text.slice(start, end)}${closing}`.trim();
}
