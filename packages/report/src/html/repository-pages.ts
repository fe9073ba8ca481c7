// The pages of the runs on a user's own repository: the terminal's report, with the diffs and the trajectory.
import { basename } from 'node:path';
import type { GoalResult, ReviewReport, SwarmReport, TrialReport } from '@swarph/repo';
import {
  type Blocks,
  type Text,
  code,
  facts,
  group,
  link,
  list,
  notice,
  paragraph,
  preformatted,
  section,
  title,
  toned,
} from '../blocks/blocks.ts';
import { describeFindings, otherFlagsOf } from '../repository/gates.ts';
import { describeReview } from '../repository/review.ts';
import { GOAL_TONES, anchorOfGoal, describeSwarm, howToDecide } from '../repository/swarm.ts';
import { describeTrial } from '../repository/trial.ts';
import { type Page, pageOf } from './document.ts';
import { cutTo } from './long-text.ts';
import { type RunFiles, describeTrajectory } from './solve/trajectory.ts';

/** In characters. */
const LONGEST_DIFF = 2_000_000;
const ROOM_FOR_TRAJECTORY = 4_000_000;

type RepositoryReport = ReviewReport | TrialReport | SwarmReport;

export function reviewPage(report: ReviewReport, files: RunFiles): Page {
  const { heading, gates, readings, fix, decision } = describeReview(report);
  const secrets = report.findings.filter(({ rule }) => rule === 'config/secret');
  const places = secrets.map(({ file, line }) => code([file, line].filter(Boolean).join(':')));
  const hasDiff = report.files.length > 0 && report.scope !== 'whole-tree';
  const missingDiff = paragraph('This review was saved without its diff.');
  return pageOf(`Review of ${report.repository}`, [
    heading,
    decision,
    notice('bad', 'A credential may have leaked', places),
    describeProblems(report),
    section('What the model said', readings),
    section('Repair', fix, report.fix?.patch_file ? diffIn(files, 'patch.diff') : null),
    section('Gates', gates),
    section(
      { title: 'The change', lead: report.fix?.applied && hasDiff && 'As it stands after the repair.' },
      list(report.files.map(code), { most: 10 }),
      hasDiff && (diffIn(files, 'reviewed.diff') ?? missingDiff),
    ),
    aboutSection(report, [['Compared with', hasDiff && report.base.slice(0, 8)]]),
  ]);
}

export function trialPage(report: TrialReport, files: RunFiles): Page {
  const { heading, gates, result } = describeTrial(report);
  return pageOf(report.goal, [
    heading,
    group(result),
    describeProblems(report),
    section('Gates', gates),
    section('Patch', diffIn(files, 'patch.diff')),
    section('What the model did', describeTrajectory(files, 'trajectory.jsonl', ROOM_FOR_TRAJECTORY)),
    aboutSection(report, [
      ['Goal', report.goal],
      ['May change', report.allow.join(', ')],
      ['Verified with', code(report.verify)],
    ]),
  ]);
}

/** `status` stands under the heading, for a run that has not ended. */
export function swarmPage(report: SwarmReport, files: RunFiles, status?: Blocks): Page {
  const { goals, remarks, result } = describeSwarm(report);
  const name = `Swarm on ${report.repository}`;
  const held = report.goals.filter(({ state }) => state === 'held');
  const requests = held.map((goal) => [link(`#${anchorOfGoal(goal)}`, `Read ${goal.id}`), '. ', howToDecide(goal.id)]);
  const wait = report.finished === false && held.length > 0 ? ['First let this run end, or stop it.'] : [];
  return pageOf(name, [
    title(name),
    status,
    notice('warn', 'Held for a person', [...requests, ...wait]),
    describeProblems(report),
    section('Goals', goals, result, section({ title: 'Remarks', display: 'closed' }, remarks)),
    [...new Set([...held, ...report.goals])].map((goal) => goalSection(goal, files)),
    aboutSection(report, []),
  ]);
}

function goalSection(goal: GoalResult, files: RunFiles): Blocks {
  const { id, state, reason, critique, merge_repairs: repairs, patch_file: patchFile } = goal;
  return section(
    { title: [id, ' ', toned(GOAL_TONES[state], state)], id: anchorOfGoal(goal) },
    facts([
      ['Goal', goal.goal],
      ['Needs', goal.needs.join(', ')],
      ['Why not merged', reason],
      ['Flagged for', reason === null && otherFlagsOf(critique).join(' ')],
      ['To decide', state === 'held' && howToDecide(id)],
      ['Commit', goal.commit],
      ['Repairs on a newer base', repairs > 0 && String(repairs)],
    ]),
    describeFindings(goal.findings),
    patchFile !== null && diffIn(files, `patches/${basename(patchFile)}`),
  );
}

function diffIn(files: RunFiles, file: string): Blocks {
  const diff = files.textOf(file);
  return diff ? preformatted(cutTo(LONGEST_DIFF, diff), 'diff') : null;
}

function describeProblems({ errors, warnings }: RepositoryReport): Blocks {
  return [notice('bad', 'Did not run', errors), notice('warn', 'Warnings', warnings)];
}

function aboutSection({ repository, commit, model }: RepositoryReport, more: [string, Text][]): Blocks {
  return section(
    'About this run',
    facts([['Repository', `${repository} at ${commit.slice(0, 8)}`], ['Model', model], ...more]),
  );
}
