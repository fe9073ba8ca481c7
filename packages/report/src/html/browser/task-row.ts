import { element } from './dom.ts';
import { keptText } from './filter.ts';
import {
  type Call,
  type Excerpt,
  OUTCOMES,
  type TaskData,
  type TaskRow,
  cutText,
  outcomeOf,
  unsavedImageText,
} from './task-data.ts';

const PREVIEW_LENGTH = 200;

interface RowOptions {
  /** The indexes of the models on show. */
  models: readonly number[];
  isOpen: boolean;
  onToggle: () => void;
}

/** A task's line of the table. What it opens to is made only when it is opened. */
export function taskRow(task: TaskRow, data: TaskData, { models, isOpen, onToggle }: RowOptions): HTMLElement[] {
  const button = element('button', 'open', task.id);
  button.setAttribute('aria-expanded', String(isOpen));
  const marks = models.map((index) => markOf(task.calls[index] ?? [], data.labels[index]!));
  const flag = task.findings && element('span', 'badge warn', 'finding');
  const row = element(
    'tr',
    'task',
    element('td', 'text', button, flag, element('span', 'preview', keptText(task.prompt).slice(0, PREVIEW_LENGTH))),
    element('td', 'text roomy', task.cls),
    element('td', 'text roomy', keptText(task.key).slice(0, PREVIEW_LENGTH)),
    element('td', '', element('span', 'marks', ...marks)),
  );
  row.addEventListener('click', onToggle);
  return isOpen ? [row, openedRow(task, data, models)] : [row];
}

function markOf(calls: readonly Call[], label: string): HTMLElement {
  const outcome = outcomeOf(calls);
  const mark = element('span', `mark ${outcome}`, OUTCOMES[outcome].sign);
  mark.title = `${label}: ${OUTCOMES[outcome].words}`;
  mark.setAttribute('role', 'img');
  return mark;
}

function openedRow(
  { history, prompt, images = [], key, findings = [], calls }: TaskRow,
  { labels, showsDistance }: TaskData,
  models: readonly number[],
): HTMLElement {
  const replies = models.flatMap((index) => {
    const [label, repeats] = [labels[index]!, calls[index] ?? []];
    return repeats.map((call, repeat) =>
      replyOf(call, repeats.length > 1 ? `${label}, repeat ${repeat + 1}` : label, showsDistance),
    );
  });
  const question = element(
    'div',
    '',
    ...(history ? [element('h3', '', 'Earlier turns'), textOf(history)] : []),
    element('h3', '', 'Prompt'),
    textOf(prompt),
    ...images.map(imageOf),
    element('h3', '', 'Key'),
    textOf(key),
    ...findings.map((finding) => element('p', 'notice warn', finding)),
  );
  const cell = element('td', 'text', element('div', 'pair', question, element('div', '', ...replies)));
  cell.colSpan = 4;
  return element('tr', 'opened', cell);
}

function imageOf({ name, url }: NonNullable<TaskRow['images']>[number]): HTMLElement {
  if (url === null) return element('p', 'lead', unsavedImageText(name));
  return Object.assign(element('img', ''), { src: url, alt: name ?? 'An image of the task' });
}

function checkOf({ name, passed }: NonNullable<Call['checks']>[number]): HTMLElement {
  const [tone, word] = passed === null ? ['neutral', 'unsure'] : passed ? ['good', 'passed'] : ['bad', 'failed'];
  return element('li', '', element('span', `badge ${tone}`, word), ' ', name);
}

function replyOf(call: Call, name: string, showsDistance: boolean): HTMLElement {
  const { distance, answer, reason, reply, error, unparsed, truncated, offFormat, byJudge } = call;
  const { toolCalls, callFault, wrongPaths = [], checks, outage, disagreement } = call;
  const remarks = [
    OUTCOMES[outcomeOf([call])].words,
    (reason ?? callFault)?.replaceAll('-', ' '),
    showsDistance && distance !== undefined && `distance ${distance}`,
    answer !== undefined && !toolCalls && `read as ${answer}`,
    unparsed && 'no answer was found',
    truncated && 'stopped by the token limit',
    offFormat && 'format not kept',
    byJudge && 'decided by the judge',
  ];
  return element(
    'div',
    'reply',
    element('h3', '', markOf([call], name), name),
    element('p', 'lead', remarks.filter(Boolean).join(' · ')),
    ...[outage, disagreement].map((note) => note !== undefined && element('p', 'notice warn', note)),
    !call.waiting && !(toolCalls && !reply) && textOf(reply ?? error ?? null),
    toolCalls !== undefined && element('pre', '', toolCalls),
    wrongPaths.length > 0 && element('p', '', 'Wrong, missing or extra: ', element('code', '', wrongPaths.join(', '))),
    checks && element('ul', 'findings', ...checks.map(checkOf)),
  );
}

function textOf(text: Excerpt | null): HTMLElement {
  if (!text) return element('p', 'lead', text === '' ? 'The text is empty.' : 'The text was not saved with this run.');
  if (typeof text === 'string') return element('pre', '', text);
  return element('pre', '', text.start, element('span', 'cut', cutText(text.omitted)), text.end);
}
