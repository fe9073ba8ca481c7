// The pack page's script. Only one page of rows is ever in the document, so its speed does not depend on the pack's size.
import { byId } from './dom.ts';
import { matches } from './filter.ts';
import { type TaskData, type View, addressOf } from './task-data.ts';
import { taskRow } from './task-row.ts';

const PAGE_SIZE = 25;
const EMPTY: View = {
  search: '',
  class: '',
  outcome: '',
  model: '',
  key: '',
  answer: '',
  column: '',
  task: '',
  page: '',
};

const data = JSON.parse(byId('task-data', HTMLScriptElement).text) as TaskData;
const section = byId('section-tasks', HTMLElement);
const [previous, next] = [byId('previous', HTMLButtonElement), byId('next', HTMLButtonElement)];
const controls = {
  search: byId('search', HTMLInputElement),
  class: byId('class', HTMLSelectElement),
  outcome: byId('outcome', HTMLSelectElement),
  model: byId('model', HTMLSelectElement),
};
let view = EMPTY;
let [page, lastPage] = [1, 1];

/** Draws as much of the view as exists, and puts just that in the address. */
function show(wanted: View): void {
  const chosen = data.labels.indexOf(wanted.model);
  const models = chosen < 0 ? [...data.labels.keys()] : [chosen];
  const found = data.tasks.filter((task) => matches(task, wanted, models, data));
  const opened = found.findIndex(({ id }) => id === wanted.task);
  lastPage = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
  const wantedPage = opened < 0 ? Math.floor(Number(wanted.page)) || 1 : Math.floor(opened / PAGE_SIZE) + 1;
  page = Math.min(lastPage, Math.max(1, wantedPage));
  view = { ...wanted, task: opened < 0 ? '' : wanted.task, page: opened < 0 && page > 1 ? String(page) : '' };
  const address = addressOf(view);
  // An address that names a section stays, as long as the table shows everything.
  if (address !== '#' || location.hash.includes('=')) history.replaceState(null, '', address);

  const first = (page - 1) * PAGE_SIZE;
  const shown = found.slice(first, first + PAGE_SIZE);
  const rows = shown.flatMap((task, index) =>
    taskRow(task, data, { models, isOpen: task.id === view.task, onToggle: () => toggle(task.id, index) }),
  );
  byId('task-rows', HTMLElement).replaceChildren(...rows);
  for (const [index, tag] of [...byId('model-tags', HTMLElement).children].entries())
    tag.classList.toggle('unshown', !models.includes(index));

  const [from, to, total] = [first + 1, first + shown.length, found.length].map((count) =>
    count.toLocaleString('en-US'),
  );
  const answer = view.column ? `a reply in the column “${view.column}”` : `the answer ${view.answer}`;
  const cell = view.key && `, with the key ${view.key} and ${answer}`;
  byId('task-count', HTMLElement).textContent =
    shown.length > 0 ? `${from}–${to} of ${total}${cell}` : `No task matches${cell}`;
  // Not `disabled`, which would take the keyboard's focus away.
  previous.setAttribute('aria-disabled', String(page === 1));
  next.setAttribute('aria-disabled', String(page === lastPage));
}

/** One task is open at a time, as the address names one. */
function toggle(id: string, index: number): void {
  show({ ...view, task: id === view.task ? '' : id, page: String(page) });
  document.querySelectorAll<HTMLElement>('.task button')[index]?.focus();
}

function readControls(): Partial<View> {
  return Object.fromEntries(Object.entries(controls).map(([name, { value }]) => [name, value]));
}

function followAddress(): void {
  const fields = new URLSearchParams(location.hash.slice(1));
  const wanted = { ...EMPTY };
  for (const name of Object.keys(EMPTY) as (keyof View)[]) wanted[name] = fields.get(name) ?? '';
  for (const [name, control] of Object.entries(controls)) {
    control.value = wanted[name as keyof View];
    // A menu takes no value that it does not offer, and then shows none until it is reset.
    if (control.value === '') control.value = '';
  }
  show({ ...wanted, ...readControls() });
  if (location.hash.includes('='))
    (document.querySelector('.opened')?.previousElementSibling ?? section).scrollIntoView();
}

function turnTo(wanted: number): void {
  if (wanted < 1 || wanted > lastPage) return;
  show({ ...view, task: '', page: String(wanted) });
  section.scrollIntoView();
}

byId('filters', HTMLElement).addEventListener('input', () => show({ ...EMPTY, ...readControls() }));
previous.addEventListener('click', () => turnTo(page - 1));
next.addEventListener('click', () => turnTo(page + 1));
window.addEventListener('hashchange', followAddress);
// By then a browser has put back what the controls held before a reload, which the address overrules.
window.addEventListener('pageshow', followAddress);
