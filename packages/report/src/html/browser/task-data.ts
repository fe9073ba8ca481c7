// What the pack page hands to its script. Both sides read this file, so it imports nothing.

export type Excerpt = string | { start: string; omitted: number; end: string };

export interface TaskData {
  labels: string[];
  tasks: TaskRow[];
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
  reply?: Excerpt;
  error?: string;
  unparsed?: true;
  truncated?: true;
  offFormat?: true;
  byJudge?: true;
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

const isMiss = (outcome: Outcome): boolean => outcome === 'partial' || outcome === 'wrong' || outcome === 'unparsed';

/** The choices of the outcome filter. Each judges a task by the outcomes of the models on show. */
export const OUTCOME_FILTERS: Record<string, (outcomes: readonly Outcome[], task: TaskRow) => boolean> = {
  'Any wrong': (outcomes) => outcomes.some(isMiss),
  'All wrong': (outcomes) => outcomes.every(isMiss),
  'All right': (outcomes) => outcomes.every((outcome) => outcome === 'right'),
  'Models differ': (outcomes) => outcomes.some(isMiss) && outcomes.includes('right'),
  'Has findings': (_, { findings }) => findings !== undefined,
  Unparsed: (outcomes) => outcomes.includes('unparsed'),
  Unsure: (outcomes) => outcomes.includes('unsure'),
  'Did not run': (outcomes) => outcomes.includes('missing'),
};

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
  /** These two come from a cell of the confusion matrix. */
  key: string;
  answer: string;
  /** The task that is open. */
  task: string;
  page: string;
}

export function addressOf(view: Partial<View>): string {
  return `#${new URLSearchParams(Object.entries(view).filter(([, value]) => value)).toString()}`;
}
