// Scripted reports, for tests of what shows a review, a trial or a swarm.
const HEADING = {
  version: 1,
  swarph_version: '1.0.0',
  ok: true,
  outcome: 'passed',
  errors: [],
  warnings: [],
  repository: '/home/me/shop',
  commit: 'a1b2c3d4'.repeat(5),
  model: 'small',
  cost_usd: 0.04,
};
const CHECKS = { files: ['sum.js'], gates: { scaffold: 'pass', config: 'pass', runtime: 'pass' }, findings: [] };
const APPROVAL = { score: 100, decision: 'approve', flags: [] };

export function finding(rule: string, more: object = {}) {
  return {
    gate: rule.split('/')[0],
    rule,
    severity: 'warning',
    message: 'Finish it.',
    file: 'sum.js',
    line: 1,
    ...more,
  };
}

export function reviewReport(more: object = {}) {
  const review = { scope: 'working-tree', base: HEADING.commit, decision: 'approve', score: 100, areas: [], fix: null };
  return { ...HEADING, ...CHECKS, ...review, version: 2, ...more };
}

export function trialReport(more: object = {}) {
  return {
    ...HEADING,
    ...CHECKS,
    verified: true,
    goal: 'Add the two numbers',
    allow: ['sum.js'],
    verify: 'node --test',
    sandbox: 'bubblewrap',
    violations: [],
    workdir: '/runs/1/checkout',
    patch_file: '/runs/1/patch.diff',
    critique: APPROVAL,
    repairs: 0,
    ending: 'finished',
    ...more,
  };
}

export function goal(id: string, state: string) {
  return {
    id,
    goal: `Make ${id}`,
    needs: [],
    state,
    reason: state === 'merged' ? null : 'It deletes a test.',
    commit: state === 'merged' ? HEADING.commit : null,
    files: ['sum.js'],
    findings: [],
    critique: APPROVAL,
    merge_repairs: 0,
    patch_file: `/runs/1/patches/${id}.diff`,
    cost_usd: 0.01,
  };
}

export function swarmReport(goals: ReturnType<typeof goal>[], more: object = {}) {
  return { ...HEADING, goals, bundle: null, branch: null, ...more };
}
