// What the pack page hands to its script. Both sides read this file, so it imports nothing.

export type Excerpt = string | { start: string; omitted: number; end: string };

export interface TaskData {
  labels: string[];
  tasks: TaskRow[];
  /** Those that the confusion matrix has a row and a column for. */
  keys: string[];
  /** Some task gives partial credit. */
  showsDistance: boolean;
}

export interface TaskRow {
  id: string;
  cls: string;
  /** The turns before the prompt, as one text. */
  history?: Excerpt;
  /** Null in a run that was saved without its texts. */
  prompt: Excerpt | null;
  key: Excerpt | null;
  /** `url` is a data URL, and null if the run did not save the image. */
  images?: { name: string | null; url: string | null }[];
  /** A categorical key, spelt as an answer would be. */
  label?: string;
  /** What the gates found. */
  findings?: string[];
  /** By model, then by repeat. */
  calls: Call[][];
}

/** What is absent is left out, as a page may hold very many of these. */
export interface Call {
  /** Absent if the call did not run, or its reply is unsure. */
  distance?: number;
  answer?: string;
  /** Why it is unsure. */
  reason?: string;
  reply?: Excerpt;
  error?: string;
  unparsed?: true;
  truncated?: true;
  offFormat?: true;
  byJudge?: true;
  /** The tools that it called, one on a line. */
  toolCalls?: string;
  callFault?: string;
  wrongPaths?: string[];
  checks?: { name: string; passed: boolean | null }[];
  /** In an audit: what the other harness made of a call that failed, or of a reply that our engine scores otherwise. */
  outage?: string;
  disagreement?: string;
  /** The run is under way, and has no reply yet. */
  waiting?: true;
}

export type Outcome = 'right' | 'partial' | 'wrong' | 'unparsed' | 'unsure' | 'waiting' | 'unasked' | 'missing';

export const OUTCOMES: Record<Outcome, { sign: string; words: string }> = {
  right: { sign: '✓', words: 'right' },
  partial: { sign: '◐', words: 'close, or right in some repeats' },
  wrong: { sign: '✕', words: 'wrong' },
  unparsed: { sign: '?', words: 'unparsed' },
  unsure: { sign: '○', words: 'unsure' },
  waiting: { sign: '…', words: 'waiting' },
  unasked: { sign: '·', words: 'not asked' },
  missing: { sign: '–', words: 'did not run' },
};

/** Under partial credit, an answer further off than this is plainly wrong. */
const CLOSE = 0.5;

/** Of one model's repeats on one task. */
export function outcomeOf(calls: readonly Call[]): Outcome {
  if (calls.length === 0) return 'unasked';
  if (calls.some(({ waiting }) => waiting)) return 'waiting';
  if (calls.some(({ error }) => error !== undefined)) return 'missing';
  if (calls.some(({ distance }) => distance === undefined)) return 'unsure';
  if (calls.every(({ distance }) => distance === 0)) return 'right';
  if (calls.every(({ unparsed }) => unparsed)) return 'unparsed';
  return calls.every(({ distance }) => distance! >= CLOSE) ? 'wrong' : 'partial';
}

const isRight = ({ distance }: Call): boolean => distance === 0;
const isWrong = ({ distance = 0 }: Call): boolean => distance > 0;

/** `asked` has the repeats of each model that is on show and was asked the task. */
type Filter = (asked: readonly (readonly Call[])[], task: TaskRow) => boolean;

const anyCall =
  (holds: (call: Call) => unknown): Filter =>
  (asked) =>
    asked.flat().some(holds);

/** The choices of the outcome filter. */
export const OUTCOME_FILTERS: Record<string, Filter> = {
  'Any wrong': anyCall(isWrong),
  'All wrong': (asked) => asked.flat().every(isWrong),
  'All right': (asked) => asked.flat().every(isRight),
  'Models differ': (asked) => asked.flat().some(isWrong) && asked.some((repeats) => repeats.every(isRight)),
  'Has findings': (_, { findings }) => findings !== undefined,
  Unparsed: anyCall(({ unparsed }) => unparsed),
  Unsure: anyCall((call) => outcomeOf([call]) === 'unsure'),
  'Did not run': anyCall(({ error }) => error !== undefined),
  Outage: anyCall(({ outage }) => outage),
  Disagreement: anyCall(({ disagreement }) => disagreement),
};

/** In a confusion matrix, these follow the keys' columns. They are kept apart, as a key may be "other" or "none" too. */
export const OTHER_COLUMNS = ['other', 'none', 'unsure'];

/** Where a reply to a task with this key stands in the matrix. The matrix counts by it, and the table filters by it. */
export function columnOf(call: Call, key: string, keys: readonly string[]): Pick<View, 'answer' | 'column'> | null {
  const { distance, answer, error, waiting } = call;
  if (waiting || error !== undefined) return null;
  if (distance === 0) return { answer: key, column: '' };
  if (distance === undefined) return { answer: '', column: 'unsure' };
  if (answer === undefined) return { answer: '', column: 'none' };
  return answer !== key && keys.includes(answer) ? { answer, column: '' } : { answer: '', column: 'other' };
}

export function toolCallsText(calls: readonly { name: string; arguments: unknown }[]): string {
  return calls.map((call) => `${call.name}(${JSON.stringify(call.arguments) ?? ''})`).join('\n');
}

export function unsavedImageText(name: string | null): string {
  return `${name ?? 'An image'} was not saved with this run.`;
}

export function cutText(omitted: number): string {
  return `${omitted.toLocaleString('en-US')} characters cut here, to keep the page small`;
}

/** What the table shows. It is kept in the address, after the `#`. An empty value lets every task through. */
export interface View {
  search: string;
  class: string;
  outcome: string;
  /** A label. */
  model: string;
  /** A cell of the confusion matrix: its key, and either an answer or one of `OTHER_COLUMNS`. */
  key: string;
  answer: string;
  column: string;
  /** The task that is open. */
  task: string;
  page: string;
}

export function addressOf(view: Partial<View>): string {
  return `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value)).toString()}`;
}
