import { counted, groupBy, shorten, withCommas } from '@swarph/base';
import { type Blocks, markup, section } from '../../blocks/blocks.ts';
import { OTHER_COLUMNS, type TaskData, addressOf, columnOf } from '../browser/task-data.ts';
import { type Html, html } from '../markup.ts';
import { byName, scrollingTable, shadeOf } from '../parts.ts';
import { type TaggedModel, nameOf } from './models.ts';

const TITLE = 'Confusion matrix';
const MOST_KEYS = 12;
/** Longer titles are set upright, to keep the columns narrow. */
const SHORT_KEY = 5;

/** The keys that get a row and a column. */
export function commonestKeys(keys: readonly string[]): string[] {
  return [...groupBy(keys, (key) => key)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_KEYS)
    .map(([key]) => key)
    .sort(byName);
}

/** A matrix for each model, of the categorical tasks. */
export function confusionSection(models: readonly TaggedModel[], data: TaskData): Blocks {
  const labelled = data.tasks.filter(({ label }) => label !== undefined);
  const keyCount = new Set(labelled.map(({ label }) => label)).size;
  const isCut = keyCount > data.keys.length;
  if (isCut && 2 * keyCount > labelled.length) {
    const lead = `${counted(labelled.length, 'task')} have ${withCommas(keyCount)} different keys, so a matrix would show no pattern.`;
    return section({ title: TITLE, lead });
  }
  const matrices = models.flatMap((model, index) => matrixOf(model, index, data) ?? []);
  const lead = [
    'Each row is a key, and each column an answer. In italics, “other” is any further answer, and “none” a reply with no usable answer.',
    labelled.some(({ calls }) => calls.some(({ length }) => length > 1)) &&
      ' A cell counts each repeat, and opens the tasks that have one there.',
    isCut && ` Of ${counted(keyCount, 'key')}, these ${MOST_KEYS} are the commonest.`,
  ];
  return matrices.length > 0 && section({ title: TITLE, lead }, markup(html`<div class="matrices">${matrices}</div>`));
}

function matrixOf(model: TaggedModel, modelIndex: number, { tasks, keys }: TaskData): Html | null {
  const replies = tasks.flatMap(({ label: key, calls }) =>
    key === undefined
      ? []
      : calls[modelIndex]!.flatMap((call) => columnOf(call, key, keys) ?? []).map((column) => ({ key, column })),
  );
  if (replies.length === 0) return null;
  const hasUnsure = replies.some(({ column }) => column.column === 'unsure');
  const columns = [
    ...keys.map((answer) => ({ answer, column: '' })),
    ...OTHER_COLUMNS.filter((name) => name !== 'unsure' || hasUnsure).map((column) => ({ answer: '', column })),
  ];
  const className = keys.some((key) => key.length > SHORT_KEY) && 'upright';
  const titles = columns.map(({ answer, column }) => (column ? html`<i>${column}</i>` : shorten(answer, 16)));
  const head = [
    html`<td></td>`,
    titles.map((title) => html`<th scope="col"><span class="${className}">${title}</span></th>`),
  ];

  const byKey = groupBy(replies, ({ key }) => key);
  const rows = keys.map((key) => {
    const own = byKey.get(key) ?? [];
    const cells = columns.map((cell) => {
      const count = own.filter(({ column }) => column.answer === cell.answer && column.column === cell.column).length;
      const hue = cell.answer === key ? 'hit' : cell.column !== 'unsure' && 'miss';
      const link = html`<a href="${addressOf({ model: model.label, key, ...cell })}">${withCommas(count)}</a>`;
      return html`<td class="${hue} ${shadeOf(count && count / own.length)}">${count > 0 ? link : 0}</td>`;
    });
    return [html`<th scope="row" title="${key}">${shorten(key, 16)}</th>`, cells];
  });
  return html`<div>
    <h3>${nameOf(model)}</h3>
    ${scrollingTable(`Confusion matrix of ${model.label}`, 'heat matrix', head, rows)}
  </div>`;
}
