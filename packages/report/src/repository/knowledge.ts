import type { Memory } from '@swarph/agent';
import { counted } from '@swarph/base';
import { type Paint, plain } from '../text/terminal.ts';

export function knowledgeText(kept: { repository: string; memories: readonly Memory[] }, paint: Paint): string {
  const entries = kept.memories.flatMap(({ at, kind, outcome, subject, lesson }) => [
    `${paint('dim', plain(at.slice(0, 10)))}  ${paint('bold', plain(`${kind}, ${outcome}`))}  ${plain(subject)}`,
    `  ${plain(lesson)}`,
  ]);
  return [...entries, `${counted(kept.memories.length, 'outcome')} kept for ${plain(kept.repository)}.`].join('\n');
}
