// A model decides the replies that rules cannot be sure of. Its verdicts count only if it first passes controls.
import { type Pack, type Task, isBareKey, rulesOf } from '@swarph/engine';
import type { LedgerOptions, Run, RunModel } from '@swarph/runs';
import { type DetailRow, isUnsure } from '../answers/model-answers.ts';
import { NO_VERDICT } from '../answers/unsure.ts';
import { JUDGE_FORM, makeControls, writeJudgePrompt } from './judge-prompt.ts';
import { type AskForVerdicts, openVerdictModel } from './verdicts.ts';

export interface ReplyToJudge {
  task: Task;
  row: DetailRow;
  reply: string;
}

export interface Judge {
  label: string;
  /** Writes its verdicts into the rows. Gives the reason if it could not give them all. */
  decide(toJudge: readonly ReplyToJudge[]): Promise<string | undefined>;
}

/** Words can hold a key and still deny it, or lack it and mean the same. Only the pack's own answers are certain. */
export function goesToJudge({ task, row, reply }: ReplyToJudge): boolean {
  const { isLiteral, isProse } = rulesOf(task).traits;
  if (!isLiteral) return false;
  if (isUnsure(row)) return true;
  if (!isProse || reply.trim() === '') return false;
  const isRejected =
    'reject' in task && task.reject?.some((expected) => isBareKey({ ...task, expected, accept: [] }, reply));
  return !isBareKey(task, reply) && !isRejected;
}

export function openLiveJudge(run: Run, model: RunModel, pack: Pack, { ledger }: LedgerOptions): Judge {
  let ask: AskForVerdicts | undefined;
  return {
    label: model.spec.label,
    async decide(toJudge) {
      const work = { role: 'judge', subject: pack.theme, form: JUDGE_FORM, ledger };
      ask ??= openVerdictModel(run, model, { ...work, controls: makeControls(pack.tasks) });
      const result = await ask(
        toJudge.map(({ task, reply }) => ({ id: task.id, prompt: writeJudgePrompt(task, reply) })),
      );
      if ('failure' in result) return result.failure;
      toJudge.forEach(({ row }, index) => enterVerdict(row, result.verdicts[index] ?? null));
      return result.outage;
    },
  };
}

/** With no verdict the reply is unsure, whatever the rules said: they were not trusted with it. */
export function enterVerdict(row: DetailRow, correct: boolean | null): void {
  if (correct === null) Object.assign(row, { correct, distance: null, reason: NO_VERDICT, by_judge: undefined });
  else Object.assign(row, { correct, distance: correct ? 0 : 1, reason: undefined, by_judge: true });
}
