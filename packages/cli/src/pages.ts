// Runs as self-contained pages. This loads on demand, as the charting library is large.
import type { RunReport, RunTexts } from '@swarph/bench';
import { documentOf, packPage, solvePage } from '@swarph/report';
import { type Solved, figuresOf } from '@swarph/swe';
import { filesIn } from '@swarph/viewer';

export function packHtml(report: RunReport, texts: RunTexts | null): string {
  return documentOf(packPage(report, texts));
}

export function solveHtml({ report, costs, folders }: Solved): string {
  return documentOf(solvePage(figuresOf(report), costs, filesIn(folders[0]!)));
}
