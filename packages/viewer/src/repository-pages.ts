// The pages of the runs on a user's own repository.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type GateStatus, type Outcome, readTextFile } from '@swarph/base';
import type { GoalResult, ReviewReport, SwarmReport, TrialReport } from '@swarph/repo';
import {
  type Content,
  type Html,
  type Page,
  type Tone,
  badge,
  costText,
  diffBlock,
  facts,
  findingList,
  heading,
  html,
  notice,
  section,
  swarmSummary,
  table,
} from '@swarph/report';

const MAX_PATCH_MEGABYTES = 64;
const GATE_TONES: Record<GateStatus, Tone> = {
  pass: 'good',
  warn: 'warn',
  fail: 'bad',
  skipped: 'plain',
  'not-run': 'bad',
};

function outcomeBadgeOf(outcome: Outcome): Html {
  return badge(outcome === 'passed' ? 'good' : 'bad', outcome === 'not-run' ? 'no verdict' : outcome);
}

export function repositoryPage(report: TrialReport | ReviewReport, folder: string): Page {
  const { outcome, errors, warnings, repository, commit, model, cost_usd, files, gates, findings } = report;
  const title = 'goal' in report ? report.goal : `Review of ${repository}`;
  const critique = 'goal' in report ? report.critique : report;
  const body = [
    heading(title, critique?.decision === 'unverified' ? badge('warn', 'unverified') : outcomeBadgeOf(outcome), null),
    notice('bad', 'Did not run', errors),
    notice('warn', 'Warnings', warnings),
    section('Gates', null, [
      html`<p class="badges">
        ${Object.entries(gates).map(([gate, status]) => badge(GATE_TONES[status], `${gate}: ${status}`))}
      </p>`,
      findings.length > 0 && findingList(findings),
    ]),
    patchSection('Patch', join(folder, 'patch.diff')),
    section(
      'About this run',
      null,
      facts([
        ['Repository', `${repository} at ${commit.slice(0, 8)}`],
        ['Model', model],
        ['Verified with', 'verify' in report && report.verify],
        [
          'Critic',
          critique?.score == null ? (critique?.decision ?? null) : `${critique.score} of 100: ${critique.decision}`,
        ],
        ['Files', files.join(', ')],
        ['Cost', costText(cost_usd)],
      ]),
    ),
  ];
  return { title, body };
}

const STATE_TONES: Record<GoalResult['state'], Tone> = {
  merged: 'good',
  rejected: 'bad',
  held: 'warn',
  blocked: 'plain',
  'not-run': 'bad',
};

export function swarmPage(report: SwarmReport, folder: string): Page {
  const { outcome, errors, warnings, repository, commit, model, goals, branch, bundle } = report;
  const title = `Swarm on ${repository}`;
  const anchorOf = ({ id }: GoalResult): string => `goal-${encodeURIComponent(id)}`;
  const stateOf = ({ state }: GoalResult): Html => badge(STATE_TONES[state], state);
  const goalSection = (goal: GoalResult): Html => {
    const patchFile = goal.patch_file && join(folder, 'patches', basename(goal.patch_file));
    return html`<section id="${anchorOf(goal)}">
      <h2>${goal.id} ${stateOf(goal)}</h2>
      ${facts([
        ['Goal', goal.goal],
        ['Why not merged', goal.reason],
        ['Commit', goal.commit],
        ['Repairs on a newer base', goal.merge_repairs || null],
      ])}
      ${goal.findings.length > 0 && findingList(goal.findings)}
      ${patchFile && existsSync(patchFile) && diffBlock(readTextFile(patchFile, MAX_PATCH_MEGABYTES))}
    </section>`;
  };
  const body = [
    heading(title, outcomeBadgeOf(outcome), swarmSummary(report)),
    notice('bad', 'Did not run', errors),
    notice('warn', 'Warnings', warnings),
    section(
      'Goals',
      null,
      table<GoalResult>(
        'Goals',
        [
          { title: 'Goal', cell: (goal) => html`<a href="#${anchorOf(goal)}">${goal.id}</a>` },
          { title: 'State', kind: 'text', cell: stateOf },
          { title: 'Needs', kind: 'text', cell: ({ needs }) => needs.join(', ') },
          { title: 'Critic', cell: ({ critique }) => critique?.score },
          { title: 'Cost', cell: ({ cost_usd }) => costText(cost_usd) },
        ],
        goals,
      ),
    ),
    goals.map(goalSection),
    section(
      'About this run',
      null,
      facts([
        ['Repository', `${repository} at ${commit.slice(0, 8)}`],
        ['Model', model],
        ['Branch', branch],
        ['Bundle', bundle],
      ]),
    ),
  ];
  return { title, body };
}

function patchSection(title: string, file: string): Content {
  return existsSync(file) && section(title, null, diffBlock(readTextFile(file, MAX_PATCH_MEGABYTES)));
}
