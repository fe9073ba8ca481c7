import { groupBy, shorten } from '@swarph/base';
import type { Audit, DetailRow, Excerpt, RunReport, RunTexts } from '@swarph/bench';
import { type Blocks, markup, section } from '../../blocks/blocks.ts';
import { theirVerdictText } from '../../text/audit.ts';
import { type Call, OUTCOMES, OUTCOME_FILTERS, type TaskData, outcomeOf, toolCallsText } from '../browser/task-data.ts';
import { type Html, dataBlock, html } from '../markup.ts';
import { byName } from '../parts.ts';
import { commonestKeys } from './confusion.ts';
import { type TaggedModel, legendOf, tagOf } from './models.ts';
import { describeVariants } from './variants.ts';

const AUDIT_FILTERS = ['Outage', 'Disagreement'];
const LONGEST_TOOL_CALLS = 2000;
const WAITING: Call = { waiting: true };

type Choice = [value: string, words: string];

/** The frame of the table. `browser/task-table.ts` fills it. */
export function taskSection(models: readonly TaggedModel[], data: TaskData, texts: RunTexts | null): Blocks {
  const classes = [...new Set(data.tasks.map(({ cls }) => cls))].sort(byName);
  const seen = new Set<string>(data.tasks.flatMap(({ calls }) => calls.map(outcomeOf)));
  const signs = Object.entries(OUTCOMES)
    .filter(([outcome]) => seen.has(outcome))
    .map(([outcome, { sign, words }]) => html`<span><span class="mark ${outcome}">${sign}</span> ${words}</span>`);
  const isAnyMatch = (name: string): boolean => data.tasks.some((task) => OUTCOME_FILTERS[name]!(task.calls, task));
  const filters = Object.keys(OUTCOME_FILTERS).filter((name) => !AUDIT_FILTERS.includes(name) || isAnyMatch(name));
  const lead = texts ? 'Open a task for its prompt, its key and each reply.' : 'This run was saved without its texts.';
  const frame = html`<div id="filters" class="controls" role="search">
      <label class="grow">Search <input id="search" type="search" placeholder="Id, prompt, key or reply" /></label>
      ${menu(
        'class',
        'Class',
        classes.map((name): Choice => [name, name]),
      )}
      ${menu(
        'outcome',
        'Outcome',
        filters.map((name): Choice => [name, name]),
      )}
      ${menu(
        'model',
        'Model',
        models.map(({ label }): Choice => [label, label]),
      )}
    </div>
    ${legendOf(models)}
    <noscript><p class="empty">The task table needs JavaScript.</p></noscript>
    <table class="tasks" aria-label="Tasks">
      <thead>
        <tr>
          <th scope="col" class="text">Task</th>
          <th scope="col" class="text roomy">Class</th>
          <th scope="col" class="text roomy">Key</th>
          <th scope="col"><span id="model-tags" class="marks">${models.map(tagOf)}</span></th>
        </tr>
      </thead>
      <tbody id="task-rows"></tbody>
    </table>
    <div class="controls pager">
      <p class="legend grow">${signs}</p>
      <span id="task-count" role="status"></span>
      <button id="previous">Previous</button>
      <button id="next">Next</button>
    </div>`;
  return section(
    { title: 'Tasks', lead },
    texts && describeVariants(models, texts),
    markup([frame, dataBlock('task-data', data)]),
  );
}

function menu(id: string, title: string, choices: readonly Choice[]): Html {
  const options = choices.map(([value, words]) => html`<option value="${value}">${shorten(words, 60)}</option>`);
  return html`<label
    >${title}
    <select id="${id}">
      <option value="">All</option>
      ${options}
    </select></label
  >`;
}

export function taskDataOf(
  report: RunReport,
  models: readonly TaggedModel[],
  texts: RunTexts | null,
  isRunning: boolean,
): TaskData {
  const replies = new Map(Object.entries(texts?.replies ?? {}));
  const auditNotes = auditNotesOf(report.audit);
  const callsByModel = models.map(({ label, rows }) => {
    const calls = rows.map((row, index) => ({
      id: row.task_id,
      call:
        isRunning && row.reason === 'pending'
          ? WAITING
          : { ...callOf(row, replies.get(label)?.[index], !report.audit), ...auditNotes.get(callKey(label, row)) },
    }));
    return groupBy(calls, ({ id }) => id);
  });
  const textOf = new Map(texts?.tasks.map((task) => [task.id, task]));
  const classOf = new Map(models.flatMap(({ rows }) => rows.map(({ task_id, cls }) => [task_id, cls])));
  const placed = (texts?.findings ?? []).flatMap(({ task_id, task_ids, rule, message }) =>
    (task_id === undefined ? (task_ids ?? []) : [task_id]).map((id) => ({
      id,
      text: `${rule}: ${shorten(message, 500)}`,
    })),
  );
  const findingsOf = groupBy(placed, ({ id }) => id);
  return {
    showsDistance: report.partial_credit,
    keys: commonestKeys(texts?.tasks.flatMap(({ label }) => label ?? []) ?? []),
    labels: models.map(({ label }) => label),
    tasks: [...classOf].map(([id, cls]) => ({
      id,
      cls,
      history: textOf.get(id)?.history,
      prompt: textOf.get(id)?.prompt ?? null,
      images: textOf.get(id)?.images,
      key: textOf.get(id)?.key ?? null,
      label: textOf.get(id)?.label ?? undefined,
      findings: findingsOf.get(id)?.map(({ text }) => text),
      calls: callsByModel.map((byTask) => byTask.get(id)?.map(({ call }) => call) ?? []),
    })),
  };
}

/** The prompts of an audited log never asked for our format. */
function callOf(row: DetailRow, reply: Excerpt | null | undefined, hasFormat: boolean): Call {
  if (row.error !== null) return { error: shorten(row.error, 300) };
  return {
    distance: row.distance ?? undefined,
    answer: row.answer ?? undefined,
    reason: row.reason,
    reply: reply ?? undefined,
    unparsed: !row.parse_ok || undefined,
    truncated: row.truncated || undefined,
    byJudge: row.by_judge || undefined,
    offFormat: (hasFormat && row.format_kept === false) || undefined,
    toolCalls: row.tool_calls?.length ? shorten(toolCallsText(row.tool_calls), LONGEST_TOOL_CALLS) : undefined,
    callFault: row.call_fault,
    wrongPaths: row.wrong_paths,
    checks: row.checks,
  };
}

function callKey(label: string, { task_id, repeat }: Pick<DetailRow, 'task_id' | 'repeat'>): string {
  return JSON.stringify([label, task_id, repeat]);
}

function auditNotesOf(audit: Audit | undefined): Map<string, Call> {
  const notes = new Map<string, Call>();
  if (!audit) return notes;
  const theirs = (score: number | null): string => `${audit.harness} says: ${theirVerdictText(score)}.`;
  for (const call of audit.outages) {
    notes.set(callKey(call.label, call), { outage: `${theirs(call.their_score)} Outage: ${shorten(call.cause, 300)}` });
  }
  for (const call of audit.disagreements) {
    const key = callKey(call.label, call);
    const disagreement = `${theirs(call.their_score)} Our engine says: ${call.correct ? 'right' : 'wrong'}.`;
    notes.set(key, { ...notes.get(key), disagreement });
  }
  return notes;
}
