// A model reads each task for what rules cannot see, and settles the scan's warnings. It never clears an error.
import { SwarphError, counted, groupBy, listSome, quote } from '@swarph/base';
import { type Pack, rulesOf } from '@swarph/engine';
import { CRITIC_RULES, type PackFinding, gateOf } from '@swarph/packs';
import { type ModelInput, promptHash, readReplies, withRun } from '@swarph/runs';
import { withJudge } from '../answers/collect-answers.ts';
import { type AskForReplies, describeFailedChecks, openCheckedModel } from '../judging/verdicts.ts';
import {
  CONTROLS,
  type CriticTask,
  type Reading,
  criticRequest,
  questionOn,
  readCriticReply,
} from './critic-prompt.ts';
import { notRun } from './gate-result.ts';
import type { ValidateOptions } from './validate-options.ts';

export interface CriticResult {
  /** The scan's findings as the critic leaves them, and its own. */
  findings: PackFinding[];
  usd: number | null;
}

interface Assignment extends CriticTask {
  index: number;
  /** The scan's warning that the reading settles. */
  doubt?: PackFinding;
}

const FLAG = '--critic-model';
const FAULT_MESSAGES = {
  leak: 'The critic finds the answer given away',
  missing: 'The critic finds that material is missing',
  ambiguous: 'The critic finds a second right answer',
};

const NOTHING_TO_READ: PackFinding = {
  rule: 'leak/critic-read',
  severity: 'info',
  message: 'The critic was not called. It reads no tool_call or checks task, and no task that the scan rejects.',
  path: [],
};

/** Asks `criticModel`, or without one replays `ledger`. */
export async function askCritic(
  pack: Pack,
  scanned: readonly PackFinding[],
  ledger: string | undefined,
  options: ValidateOptions,
): Promise<CriticResult> {
  const assignments = assign(pack, scanned);
  if (assignments.length === 0) return { findings: [...scanned, NOTHING_TO_READ], usd: 0 };
  let usd: number | null = 0;

  async function read(name: string, ask: AskForReplies): Promise<PackFinding[]> {
    const result = await ask(assignments.map(questionOn));
    if ('failure' in result) throw new SwarphError(result.failure);
    const readings = assignments.map((assignment, place) => {
      const reply = result.replies[place];
      return { assignment, reading: reply === undefined ? undefined : readCriticReply(reply, assignment) };
    });
    const outage = result.outage ? notRun('leak', [result.outage]).findings : unreadFindings(readings);
    return [...settle(scanned, readings), summaryOf(name, readings), ...outage];
  }

  try {
    if (options.criticModel === undefined) return { findings: await read(...openRecordedCritic(ledger!)), usd };
    const plan = { kind: null, subject: pack.theme, models: [asCritic(options.criticModel)] };
    const findings = await withRun(plan, options, (run) => {
      const model = run.models[0]!;
      const work = { role: 'critic', flag: FLAG, subject: pack.theme, ledger, checks: CONTROLS, write: criticRequest };
      return read(`The critic ${model.spec.label}`, openCheckedModel(run, model, work)).finally(() => {
        usd = run.costs.attribution().actual_usd;
      });
    });
    return { findings, usd };
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { findings: [...scanned, ...notRun('leak', [error.message]).findings], usd };
  }
}

/** Like the judge, the critic takes none of the settings that are meant for the answering models. */
function asCritic(judge: ModelInput): ModelInput {
  const model = withJudge([], { judge })[0]!;
  return typeof model === 'object' && 'variant' in model ? { ...model, variant: 'critic' } : model;
}

/** A task that the scan rejects is not read, since nothing that the critic says could change that. */
function assign({ tasks, system }: Pack, scanned: readonly PackFinding[]): Assignment[] {
  const leaks = groupBy(
    scanned.filter(({ rule }) => gateOf(rule) === 'leak'),
    ({ task_id }) => task_id,
  );
  return tasks.flatMap((task, index) => {
    const own = leaks.get(task.id) ?? [];
    // A tool's arguments and the words that checks look for belong in the prompt.
    if (!rulesOf(task).traits.isLiteral || own.some(({ severity }) => severity === 'error')) return [];
    const doubt = own.find(({ severity, offset }) => severity === 'warning' && offset !== undefined);
    return [{ task, index, system, doubt, warning: doubt?.message }];
  });
}

function openRecordedCritic(ledger: string): [name: string, ask: AskForReplies] {
  const lines = [...readReplies(ledger, () => {})].filter(({ fault }) => fault === undefined);
  const label = lines.at(-1)?.reply.model;
  if (label === undefined) throw new SwarphError(`${ledger} holds no reading. Record some with ${FLAG}.`);
  const replies = new Map(
    lines.filter(({ reply }) => reply.model === label).map((line) => [line.promptHash, line.reply.reply]),
  );
  const replyTo = ({ prompt }: { prompt: string }): string | undefined =>
    replies.get(promptHash(criticRequest(prompt, { hasSchema: true }))) ??
    replies.get(promptHash(criticRequest(prompt, { hasSchema: false })));

  const name = `The critic ${label}, as recorded in ${ledger},`;
  const results = CONTROLS.map((check) => ({ ...check, reply: replyTo(check) ?? '' }));
  const failure = describeFailedChecks(name, results, FLAG);
  return [name, async (questions) => (failure ? { failure } : { replies: questions.map(replyTo) })];
}

interface Outcome {
  assignment: Assignment;
  /** Undefined if the critic was not asked, or did not reply. */
  reading: Reading | undefined;
}

function settle(scanned: readonly PackFinding[], outcomes: readonly Outcome[]): PackFinding[] {
  const replaced = new Map<PackFinding, PackFinding>();
  const added: PackFinding[] = [];
  for (const { assignment, reading } of outcomes) {
    const { doubt } = assignment;
    if (doubt && reading?.verdict === 'clean') {
      const message = `The critic cleared a warning of ${doubt.rule}. ${doubt.message}`;
      replaced.set(doubt, { ...doubt, rule: 'leak/critic-cleared', severity: 'info', message, advice: undefined });
    }
    if (!reading || !('passage' in reading)) continue;
    const finding = findingOf(assignment, reading);
    if (doubt && reading.verdict === 'leak') replaced.set(doubt, finding);
    else if (reading.verdict !== 'leak' || !hasLeakWaiver(assignment)) added.push(finding);
  }
  return [...scanned.map((finding) => replaced.get(finding) ?? finding), ...added];
}

/** The author has already answered for this task's leak, under the name of another rule. */
function hasLeakWaiver({ task }: Assignment): boolean {
  return Object.keys(task.meta?.waive ?? {}).some((rule) => rule.startsWith('leak/'));
}

function findingOf(
  { task, index }: Assignment,
  { verdict, passage }: Extract<Reading, { passage: unknown }>,
): PackFinding {
  const { id, advice } = verdict === 'leak' ? CRITIC_RULES.leak : CRITIC_RULES.defect;
  return {
    rule: id,
    severity: verdict === 'leak' ? 'error' : 'warning',
    task_id: task.id,
    message: `${FAULT_MESSAGES[verdict]}: ${quote(passage.text, 160)}`,
    advice,
    path: passage.field[0] === 'system' ? passage.field : ['tasks', index, ...passage.field],
    offset: passage.offset,
  };
}

function summaryOf(name: string, outcomes: readonly Outcome[]): PackFinding {
  const read = outcomes.filter(({ reading }) => reading !== undefined).length;
  const dropped = outcomes.filter(({ reading }) => reading?.verdict === 'dropped').length;
  const note = dropped > 0 ? ` Dropped, as the quote is not in the task: ${counted(dropped, 'finding')}.` : '';
  const message = `${name} passed its controls and read ${counted(read, 'task')}.${note}`;
  return { rule: 'leak/critic-read', severity: 'info', message, path: [] };
}

function unreadFindings(outcomes: readonly Outcome[]): PackFinding[] {
  const warn = (verdict: 'unsure' | undefined, lead: string, advice: string): PackFinding[] => {
    const ids = outcomes
      .filter(({ reading }) => reading?.verdict === verdict)
      .map(({ assignment }) => assignment.task.id);
    if (ids.length === 0) return [];
    const message = `${lead} ${counted(ids.length, 'task')}: ${listSome(ids.map((id) => quote(id)))}.`;
    return [{ rule: CRITIC_RULES.unsure.id, severity: 'warning', task_ids: ids, message, advice, path: [] }];
  };
  return [
    ...warn('unsure', 'The critic gave no verdict on', CRITIC_RULES.unsure.advice),
    ...warn(
      undefined,
      'No reading is recorded for the present text of',
      `Record them with ${FLAG} and --critic-ledger.`,
    ),
  ];
}
