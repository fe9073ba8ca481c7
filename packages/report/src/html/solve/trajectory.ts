import { stripVTControlCharacters } from 'node:util';
import { SwarphError, counted, shorten } from '@swarph/base';
import type { TrajectoryStep } from '@swarph/swe';
import { type Blocks, faint, markup, paragraph, section } from '../../blocks/blocks.ts';
import { cutTo, textBlock } from '../long-text.ts';
import { html } from '../markup.ts';

/** Reads the files in a run's folder, by their paths within it. */
export interface RunFiles {
  /** Null if the file is not there. */
  textOf(file: string): string | null;
  /** A `SwarphError` is shown in the trajectory's place. */
  trajectoryOf(file: string): readonly TrajectoryStep[];
}

export const LONGEST_TEXT = 50_000;
const LEAST_ROOM_FOR_STEP = 400;

/** `room` is in characters. A longer trajectory loses its middle. */
export function describeTrajectory(files: RunFiles, file: string, room: number): Blocks {
  let steps: readonly TrajectoryStep[];
  try {
    steps = files.trajectoryOf(file);
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return paragraph(faint(`A trajectory is missing: ${error.message}`));
  }
  if (steps.length === 0) return paragraph(faint(`The trajectory ${file} is missing or empty.`));
  const most = Math.max(2, Math.floor(room / LEAST_ROOM_FOR_STEP));
  const limit = Math.min(LONGEST_TEXT, room / Math.min(steps.length, most) / 2);
  const blocksOf = (some: readonly TrajectoryStep[]): Blocks => some.map((step) => describeStep(step, limit));
  const model = steps.find(({ role }) => role === 'assistant')?.title;
  const half = Math.floor(most / 2);
  const cut = html`<p class="cut">${counted(steps.length - 2 * half, 'step')} cut here, to keep the page small</p>`;
  return section(
    {
      title: [`Trajectory of ${counted(steps.length, 'step')}`, model && `, by ${model}`],
      lead: file,
      display: 'closed',
    },
    steps.length <= most
      ? blocksOf(steps)
      : [blocksOf(steps.slice(0, half)), markup(cut), blocksOf(steps.slice(-half))],
  );
}

function describeStep({ role, title, input, text, seconds }: TrajectoryStep, limit: number): Blocks {
  const texts = [input, text].map((part) => part && textBlock(cutTo(limit, stripVTControlCharacters(part))));
  const caption = [role, title !== role && shorten(title, 80), seconds >= 0.05 && `${seconds.toFixed(1)} s`];
  return markup(
    html`<div class="step ${role}">
      <p class="lead">${caption.filter(Boolean).join(' · ')}</p>
      ${texts}
    </div>`,
  );
}
