import type { PublishedVerdict } from './regrade.ts';

// An official run summary does not name the patch that it graded. So these ties are model-labelled, from the file
// names, `benchmarks/RUBRIC.md` and the history of unohee/OpenSwarm at commit 67795222378d.

/** By prediction file: the official harness's summary of it. */
export const SUMMARIES: ReadonlyMap<string, string> = new Map([
  ['swe_5859_fix8_sourceonly_preds.json', 'swe_5859_fix8_RESOLVED_report.json'],
  ['swe_5859_glm51_worker_preds.json', 'swe_5859_glm51_worker_report.json'],
  ['swe_5859_kimi_worker_preds.json', 'swe_5859_kimi_worker_RESOLVED_report.json'],
  ['swe_7080_glm51_rediag_preds.json', 'swe_7080_glm51_rediag_RESOLVED_report.json'],
  ['swe_7080_kimi_planner_preds.json', 'swe_7080_kimi_planner_RESOLVED_report.json'],
  ['swe_7993_kimi_worker_preds.json', 'swe_7993_kimi_worker_RESOLVED_report.json'],
  ['swe_l6_deepseek-v4-flash_preds.json', 'l6-deepseek_deepseek-v4-flash.report.json'],
  ['swe_l6_deepseek-v4-pro_preds.json', 'l6-deepseek_deepseek-v4-pro.report.json'],
  ['swe_l6_glm-4.7_preds.json', 'l6-z-ai_glm-4.7.report.json'],
  ['swe_l6_m25_preds.json', 'swe_l6_m25_0of3_report.json'],
  ['swe_l6_v4flash_preds.json', 'swe_l6_v4flash_RESOLVED2of3_report.json'],
  ['swe_pylint_hybrid_RESOLVED_preds.json', 'swe_pylint_hybrid_RESOLVED_report.json'],
  ['swe_pylint_hybrid_deepseek_preds.json', 'swe_pylint_hybrid_deepseek_report.json'],
  ['swe_pylint_new2_hybrid_preds.json', 'swe_pylint_new2_hybrid_report.json'],
]);

/** By prediction file, where there is no summary: what OpenSwarm's RUBRIC.md says of each of its predictions. */
export const STATED: ReadonlyMap<string, readonly PublishedVerdict[]> = new Map([
  ['swe_7080_glm51_planner_v1_failed_preds.json', ['unresolved']],
  ['swe_pylint_3models_preds.json', ['resolved', 'unresolved', 'unresolved']],
  ['swe_pylint_7993_hybrid_retry_preds.json', ['unresolved']],
  ['swe_pylint_7993_hybrid_v3_preds.json', ['unresolved']],
  ['swe_pylint_7993_hybrid_v4_preds.json', ['unresolved']],
  ['swe_pylint_7993_hybrid_v5_preds.json', ['unresolved']],
  ['swe_pylint_gemini_preds.json', ['unresolved']],
  ['swe_pylint_glm_preds.json', ['unresolved']],
  ['swe_pylint_gpt5_preds.json', ['resolved']],
  ['swe_pylint_hybrid_glm_preds.json', ['empty']],
]);

const WITH_GEMINI = 'June: gpt-5 + gemini-2.5-flash';
const ALONE = { gpt5: 'June: gpt-5', gemini: 'June: gemini-2.5-flash', glm: 'June: glm-4.7-flash' };

/**
 * By prediction file: who made it, or each of its predictions. `a + b` is a hybrid. The months are those of 2026 in
 * which the files were committed, and the harness changed between them.
 */
export const MADE_BY: ReadonlyMap<string, readonly string[]> = new Map([
  ['swe_pylint_gpt5_preds.json', [ALONE.gpt5]],
  ['swe_pylint_gemini_preds.json', [ALONE.gemini]],
  ['swe_pylint_glm_preds.json', [ALONE.glm]],
  ['swe_pylint_3models_preds.json', [ALONE.gpt5, ALONE.gemini, ALONE.glm]],
  ['swe_pylint_hybrid_RESOLVED_preds.json', [WITH_GEMINI]],
  ['swe_pylint_new2_hybrid_preds.json', [WITH_GEMINI]],
  ['swe_pylint_7993_hybrid_retry_preds.json', [WITH_GEMINI]],
  ['swe_pylint_7993_hybrid_v3_preds.json', [WITH_GEMINI]],
  ['swe_pylint_7993_hybrid_v4_preds.json', [WITH_GEMINI]],
  ['swe_pylint_7993_hybrid_v5_preds.json', [WITH_GEMINI]],
  ['swe_pylint_hybrid_deepseek_preds.json', ['June: gpt-5 + deepseek-v4-flash']],
  ['swe_pylint_hybrid_glm_preds.json', ['June: gpt-5 + glm-4.7-flash']],
  ['swe_5859_kimi_worker_preds.json', ['June: gpt-5 + kimi-k2.5']],
  ['swe_7993_kimi_worker_preds.json', ['June: gpt-5 + kimi-k2.5']],
  ['swe_5859_glm51_worker_preds.json', ['June: gpt-5 + glm-5.1']],
  ['swe_7080_kimi_planner_preds.json', ['June: kimi-k2.6 + deepseek-v4-flash']],
  ['swe_7080_glm51_planner_v1_failed_preds.json', ['June: glm-5.1 + deepseek-v4-flash']],
  ['swe_7080_glm51_rediag_preds.json', ['June: glm-5.1 + deepseek-v4-flash']],
  ['swe_l6_v4flash_preds.json', ['July: deepseek-v4-flash']],
  ['swe_l6_m25_preds.json', ['July: minimax-m2.5']],
  ['swe_l6_deepseek-v4-flash_preds.json', ['July, second round: deepseek-v4-flash']],
  ['swe_l6_deepseek-v4-pro_preds.json', ['July, second round: deepseek-v4-pro']],
  ['swe_l6_glm-4.7_preds.json', ['July, second round: glm-4.7']],
]);
