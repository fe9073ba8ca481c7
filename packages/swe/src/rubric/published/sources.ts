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
