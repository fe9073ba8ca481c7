import { SwarphError, counted } from '@swarph/base';
import { MOST_UNSURE_SHARE, type Pack, compareModels, itemsOf, meanOf, unsureShareOf } from '@swarph/engine';
import { parseModelSpec } from '@swarph/models';
import { type PackFinding, scoreWords } from '@swarph/packs';
import { type ModelVariant, loadRunBackends } from '@swarph/runs';
import { describeGaps } from '../answers/gaps.ts';
import { type ModelAnswers, meanDistancesOf } from '../answers/model-answers.ts';
import type { GateRuns } from './gate-runs.ts';
import type { ValidateOptions } from './validate-options.ts';

const SAMPLE_SIZE = 20;

/** Asks each recorded model a sample of the tasks, since anyone can type a replies file by hand. */
export async function askRecordedAgain(
  pack: Pack,
  recorded: readonly ModelAnswers[],
  runs: GateRuns,
  options: ValidateOptions,
): Promise<PackFinding[]> {
  const backends = await loadRunBackends(options);
  // The sample is not seeded, or an author could record those tasks alone.
  const drawn = pack.tasks.map((_, index) => ({ index, order: Math.random() })).sort((a, b) => a.order - b.order);
  const indexes = drawn.slice(0, SAMPLE_SIZE).map(({ index }) => index);
  const tasks = indexes.map((index) => pack.tasks[index]!);
  const finding = (rule: PackFinding['rule'], severity: PackFinding['severity'], message: string): PackFinding => ({
    rule,
    severity,
    message,
    path: [],
  });

  async function recheck(answers: ModelAnswers): Promise<PackFinding> {
    const { id, backend, label } = answers.spec;
    const model = backend === 'recorded' ? id : `${id}:${backend}`;
    // This refuses an agent program, which a pack may not start.
    parseModelSpec(model, backends);
    const { temperature, max_tokens, reasoning_effort } = answers.settings ?? {};
    const variant = { model, temperature, maxTokens: max_tokens, reasoningEffort: reasoning_effort } as ModelVariant;
    const { answerSets, stops } = await runs.ask([variant], { tasks });
    const [gap] = describeGaps(answerSets, stops);
    if (gap) throw new SwarphError(gap);
    const items = itemsOf(tasks);
    const sides = [{ ...answers, rows: indexes.map((index) => answers.rows[index]!) }, answerSets[0]!].map(
      meanDistancesOf,
    );
    const [pair] = compareModels(items, sides).pairs;
    const mayHideGap = !pair?.significant && sides.some((side) => unsureShareOf(items, side) > MOST_UNSURE_SHARE);
    if (pair?.unsure || mayHideGap) {
      const message = `${label} was asked again, but too many replies are unsure to compare. Name a model to decide with --judge MODEL.`;
      return finding('discrimination/not-rechecked', 'info', message);
    }
    const [then, now] = sides.map(({ distances }) => scoreWords(tasks, meanOf(distances)));
    const result = `On ${counted(tasks.length, 'task')} that were asked again, ${label} has ${then} as recorded and ${now} live`;
    if (!pair?.significant || pair.p * recorded.length > 0.05)
      return finding('discrimination/rechecked', 'info', `${result}, which agree.`);
    return {
      ...finding('discrimination/not-reproduced', 'error', `${result}, which is more than chance.`),
      advice: 'Record the replies again, with `bench run --ledger`.',
    };
  }

  const findings: PackFinding[] = [];
  for (const answers of recorded) {
    const unchecked = (error: unknown): PackFinding => {
      if (!(error instanceof SwarphError)) throw error;
      return finding(
        'discrimination/not-rechecked',
        'info',
        `The replies of ${answers.spec.label} were not asked again: ${error.message}`,
      );
    };
    findings.push(await recheck(answers).catch(unchecked));
  }
  return findings;
}
