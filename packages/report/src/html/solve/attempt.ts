import { stripVTControlCharacters } from 'node:util';
import { SwarphError, counted, hashOf, listSome, shorten } from '@swarph/base';
import type { Attempt, TrajectoryStep } from '@swarph/swe';
import { verificationText } from '../../solving/solve.ts';
import { costText } from '../../text/figures.ts';
import { cutTo, textBlock } from '../long-text.ts';
import { type Content, type Html, html } from '../markup.ts';
import { badge, bullets, facts, notice } from '../parts.ts';
import { outcomeBadge } from './outcomes.ts';

/** Reads one of an attempt's `trajectories`. A `SwarphError` is shown in the trajectory's place. */
export type TrajectoryReader = (file: string) => readonly TrajectoryStep[];

interface AttemptOptions {
  trajectoryOf: TrajectoryReader;
  /** In characters: half for the trajectories, and half for the other texts. */
  room: number;
}

const LONGEST_TEXT = 50_000;
const LEAST_ROOM_FOR_STEP = 400;
const MOST_NOTES = 20;
const LONGEST_NOTE = 500;

/** The same for an instance and a configuration, wherever the attempt stands in its run. */
export function anchorOfAttempt({ instance_id, configuration }: Attempt): string {
  return `attempt-${instance_id}-${hashOf(configuration).slice(0, 6)}`;
}

export function diffBlock(patch: string, limit: number = LONGEST_TEXT): Html {
  return textBlock(cutTo(limit, patch), diffLines);
}

export function attemptSection(attempt: Attempt, { trajectoryOf, room }: AttemptOptions): Html {
  const { diagnoses, patch, test_output: output, trajectories, findings } = attempt;
  const limit = Math.min(LONGEST_TEXT, room / 2 / (diagnoses.length + 2));
  const held = `Run the same command with --approve ${attempt.instance_id} to grade it, or with --reject.`;
  const parts = [
    notice(
      'bad',
      attempt.outcome === 'error' ? 'No verdict' : 'Why it failed',
      someNotes(attempt.error === null ? [] : [attempt.error]),
    ),
    attempt.outcome === 'held' && notice('warn', 'Held for a person to read', [held]),
    notice('warn', 'Reasons to distrust this patch', someNotes(attempt.suspect)),
    attemptFacts(attempt),
    findings.length > 0 && findingList(findings),
    diagnoses.map((text, round) =>
      titled(round === 0 ? 'Diagnosis' : 'Second diagnosis', textBlock(cutTo(limit, text))),
    ),
    patch && titled('Diff', diffBlock(patch, limit)),
    output && titled('Test output', textBlock(cutTo(limit, stripVTControlCharacters(output)))),
    trajectories.map((file) => trajectory(file, trajectoryOf, room / 2 / trajectories.length)),
  ];
  return html`<section id="${anchorOfAttempt(attempt)}" class="attempt" tabindex="-1">
    <h2>${attempt.instance_id} ${outcomeBadge(attempt)}</h2>
    <p class="lead">${attempt.configuration} · <a href="#cell-${anchorOfAttempt(attempt)}">Back to the grid</a></p>
    ${parts}
  </section>`;
}

function attemptFacts(attempt: Attempt): Html {
  const { turns, tool_calls: toolCalls, repairs, seconds, critique, failed_tests: failed } = attempt;
  const work = [counted(turns, 'turn'), counted(toolCalls, 'tool call'), counted(repairs, 'repair')];
  const isAFinding = (flag: string): boolean => attempt.findings.some(({ rule }) => flag.startsWith(`${rule}:`));
  const verification = verificationText(attempt);
  const flags = critique?.flags.filter((flag) => !isAFinding(flag)) ?? [];
  return facts([
    [
      'Graded tests',
      attempt.outcome === 'resolved'
        ? 'All passed'
        : failed.length > 0 && `Not passed: ${listSome(failed, MOST_NOTES)}`,
    ],
    ['Own verification', verification && `${verification} (this is not the grade)`],
    ['Tests that it ran', attempt.verified_with?.join(', ') ?? null],
    ['Critic', critique && `${critique.score} of 100: ${critique.decision}`],
    ['Flagged for', flags.length > 0 && bullets(someNotes(flags))],
    ['Work', `${work.join(', ')}, ${Math.round(seconds)} s`],
    ['Ending', attempt.ending],
    ['Cost', costText(attempt.cost_usd)],
  ]);
}

export function findingList(findings: Attempt['findings']): Html {
  const cut = findings.length > MOST_NOTES ? `, of which the first ${MOST_NOTES} are shown` : '';
  const title = `Patch gates: ${counted(findings.length, 'finding')}${cut}`;
  const items = findings.slice(0, MOST_NOTES).map(({ severity, rule, file, line, message }) => {
    const place = shorten([file, line].filter(Boolean).join(':'), 200);
    return html`<li>
      ${badge(severity === 'error' ? 'bad' : 'warn', severity)} <b>${rule}</b> <code>${place}</code>
      <p>${shorten(message, LONGEST_NOTE)}</p>
    </li>`;
  });
  return titled(
    title,
    html`<ul class="findings">
      ${items}
    </ul>`,
  );
}

function someNotes(notes: readonly string[]): string[] {
  const shown = notes.slice(0, MOST_NOTES).map((note) => shorten(note, LONGEST_NOTE));
  return notes.length > MOST_NOTES ? [...shown, `and ${notes.length - MOST_NOTES} more`] : shown;
}

function titled(title: string, block: Html): Html {
  return html`<details open>
    <summary>${title}</summary>
    ${block}
  </details>`;
}

const LINE_CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };
const AFTER_LINE_END = /(?<=\n)/;

function diffLines(text: string): Content {
  return text.split(AFTER_LINE_END).map((line) => {
    const className = LINE_CLASSES[line.charAt(0)];
    return className ? html`<span class="${className}">${line}</span>` : line;
  });
}

function trajectory(file: string, trajectoryOf: TrajectoryReader, room: number): Html {
  let steps: readonly TrajectoryStep[];
  try {
    steps = trajectoryOf(file);
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return html`<p class="lead">A trajectory is missing: ${error.message}</p>`;
  }
  if (steps.length === 0) return html`<p class="lead">The trajectory ${file} is missing or empty.</p>`;
  const most = Math.max(2, Math.floor(room / LEAST_ROOM_FOR_STEP));
  const limit = Math.min(LONGEST_TEXT, room / Math.min(steps.length, most) / 2);
  const blocksOf = (some: readonly TrajectoryStep[]): Html[] => some.map((step) => stepBlock(step, limit));
  const model = steps.find(({ role }) => role === 'assistant')?.title;
  const half = Math.floor(most / 2);
  const cut = html`<p class="cut">${counted(steps.length - 2 * half, 'step')} cut here, to keep the page small</p>`;
  return html`<details>
    <summary>Trajectory of ${counted(steps.length, 'step')}${model && `, by ${model}`}</summary>
    <p class="lead">${file}</p>
    ${steps.length <= most ? blocksOf(steps) : [blocksOf(steps.slice(0, half)), cut, blocksOf(steps.slice(-half))]}
  </details>`;
}

function stepBlock({ role, title, input, text, seconds }: TrajectoryStep, limit: number): Html {
  const blocks = [input, text].map((part) => part && textBlock(cutTo(limit, stripVTControlCharacters(part))));
  const caption = [role, title !== role && shorten(title, 80), seconds >= 0.05 && `${seconds.toFixed(1)} s`];
  return html`<div class="step ${role}">
    <p class="lead">${caption.filter(Boolean).join(' · ')}</p>
    ${blocks}
  </div>`;
}
