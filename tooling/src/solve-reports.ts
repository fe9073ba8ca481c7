/** A scripted attempt, for tests of what shows a run on instances. */
export function attempt(instance_id: string, configuration: string, outcome: string, more: object = {}) {
  return {
    instance_id,
    level: null,
    configuration,
    outcome,
    error: outcome === 'error' ? 'the quota is spent' : null,
    patch: 'diff --git a/sum.js b/sum.js\n@@ -1 +1 @@\n-a - b\n+a + b\n',
    diagnoses: [],
    repairs: 0,
    ending: 'finished',
    verified: true,
    turns: 3,
    tool_calls: 2,
    seconds: 12,
    cost_usd: 0.02,
    cost_by_stage: { implement: 0.02 },
    failed_tests: outcome === 'unresolved' ? ['sums two numbers'] : [],
    test_output: '',
    suspect: [],
    findings: [],
    critique: null,
    trajectories: [],
    ...more,
  };
}

export function solveReport(attempts: ReturnType<typeof attempt>[], more: object = {}) {
  const labels = [...new Set(attempts.map(({ configuration }) => configuration))];
  const errors = attempts.flatMap(({ error }) => error ?? []);
  return {
    version: 1,
    swarph_version: '1.0.0',
    started_at: '2026-01-02T03:04:05.000Z',
    finished: true,
    ok: errors.length === 0,
    errors,
    instances: 'bugs.jsonl',
    tests: 'hidden',
    knowledge: false,
    sandbox: 'bubblewrap',
    settings: {},
    configurations: labels.map((label) => ({ label, model: label, diagnose_model: null })),
    attempts,
    ...more,
  };
}
