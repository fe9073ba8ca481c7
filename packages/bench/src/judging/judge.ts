// A model decides the replies that rules cannot be sure of. Its verdicts count only if it first passes controls.
import { type Pack, type Task, isBareKey, rulesOf } from '@swarph/engine';
import type { LedgerOptions, Run, RunModel } from '@swarph/runs';
import { imagePartsOf } from '../answers/image-parts.ts';
import { type DetailRow, isUnsure } from '../answers/model-answers.ts';
import { NO_VERDICT } from '../answers/unsure.ts';
import { JUDGE_FORM, makeControls, writeJudgePrompt } from './judge-prompt.ts';
import { RUBRIC_CONTROLS, RUBRIC_FORM, criteriaOfTask, enterCriteria, writeRubricPrompt } from './rubric.ts';
import { type AskForVerdicts, openVerdictModel } from './verdicts.ts';

export interface ReplyToJudge {
  task: Task;
  row: DetailRow;
  reply: string;
  /** The system text that the model was sent, which is a variant's own or the pack's. */
  system?: string;
}

export interface Judge {
  label: string;
  /** Writes its verdicts into the rows. Gives the reason if it could not give them all. */
  decide(toJudge: readonly ReplyToJudge[]): Promise<string | undefined>;
}

/** Words can hold a key and still deny it, or lack it and mean the same. Only the pack's own answers are certain. */
export function goesToJudge({ task, row, reply }: ReplyToJudge): boolean {
  const { isLiteral, isProse } = rulesOf(task).traits;
  // A reply that has failed another check goes too, or its criteria would have no pass rates.
  // A truncated one does not, as part of a reply settles no criterion.
  if (!isLiteral) return criteriaOfTask(task).length > 0 && !row.truncated;
  if (isUnsure(row)) return true;
  if (!isProse || reply.trim() === '') return false;
  const isRejected =
    'reject' in task && task.reject?.some((expected) => isBareKey({ ...task, expected, accept: [] }, reply));
  return !isBareKey(task, reply) && !isRejected;
}

export function openLiveJudge(run: Run, model: RunModel, pack: Pack, { ledger }: LedgerOptions): Judge {
  const work = { role: 'judge', subject: pack.theme, ledger };
  // Each takes its controls only when it is first asked.
  let askOfAnswers: AskForVerdicts | undefined;
  const askOfCriteria = openVerdictModel(run, model, { ...work, form: RUBRIC_FORM, controls: RUBRIC_CONTROLS });

  async function decideAnswers(toJudge: readonly ReplyToJudge[]): Promise<string | undefined> {
    askOfAnswers ??= openVerdictModel(run, model, { ...work, form: JUDGE_FORM, controls: makeControls(pack.tasks) });
    const result = await askOfAnswers(
      toJudge.map(({ task, reply }) => ({
        id: task.id,
        prompt: writeJudgePrompt(task, reply),
        images: imagePartsOf(task),
      })),
    );
    if ('failure' in result) return result.failure;
    toJudge.forEach(({ row }, index) => enterVerdict(row, result.verdicts[index] ?? null));
    return result.outage;
  }

  async function decideCriteria(toJudge: readonly ReplyToJudge[]): Promise<string | undefined> {
    const questions = toJudge.flatMap(({ task, row, reply, system }) =>
      criteriaOfTask(task).map((each) => ({
        id: task.id,
        prompt: writeRubricPrompt(task, reply, each, system, row.tool_calls),
        images: imagePartsOf(task),
      })),
    );
    const result = await askOfCriteria(questions);
    if ('failure' in result) return result.failure;
    const verdicts = result.verdicts.values();
    for (const judged of toJudge) {
      enterCriteria(judged, new Map(criteriaOfTask(judged.task).map((each) => [each, verdicts.next().value ?? null])));
    }
    return result.outage;
  }

  return joinDeciders(model.spec.label, decideAnswers, decideCriteria);
}

/** A judge that fails the controls for answers may still decide criteria, and the other way round. */
export function joinDeciders(label: string, ofAnswers: Judge['decide'], ofCriteria: Judge['decide']): Judge {
  return {
    label,
    async decide(toJudge) {
      const answers = toJudge.filter(({ task }) => criteriaOfTask(task).length === 0);
      const withCriteria = toJudge.filter(({ task }) => criteriaOfTask(task).length > 0);
      const faults = [
        answers.length > 0 && (await ofAnswers(answers)),
        withCriteria.length > 0 && (await ofCriteria(withCriteria)),
      ];
      return faults.filter(Boolean).join(' ') || undefined;
    },
  };
}

/** With no verdict the reply is unsure, whatever the rules said: they were not trusted with it. */
export function enterVerdict(row: DetailRow, correct: boolean | null, whyUnsure: string = NO_VERDICT): void {
  if (correct === null) Object.assign(row, { correct, distance: null, reason: whyUnsure, by_judge: undefined });
  else Object.assign(row, { correct, distance: correct ? 0 : 1, reason: undefined, by_judge: true });
}
