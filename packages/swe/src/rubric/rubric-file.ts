import { existsSync } from 'node:fs';
import { SwarphError, readTextFile, writeFileAtomically } from '@swarph/base';
import { readResults } from './read-results.ts';
import { rubricOf } from './build-rubric.ts';
import type { Rubric } from './rubric.ts';

const MAX_MEGABYTES = 20;

/** A generated part of the page, which stands between a pair of comments with its name. */
export interface Section {
  name: string;
  /** Used only when the section is first added. After that the heading is the user's prose. */
  title: string;
  /** Empty where the results have nothing for it. It is then not added to a page. */
  markdown: string;
}

export interface RubricOptions {
  file: string;
  results: string;
  /** Writes nothing. */
  check?: boolean;
  sectionsOf: (rubric: Rubric) => Section[];
}

export interface RubricUpdate {
  /** The sections that were missing, or differed from the results. */
  stale: string[];
  rubric: Rubric;
}

/** Brings the page's tables into line with the result files, and leaves everything around them as it is. */
export async function updateRubric({ file, results, check, sectionsOf }: RubricOptions): Promise<RubricUpdate> {
  const rubric = rubricOf(readResults(results));
  const saved = existsSync(file) ? readTextFile(file, MAX_MEGABYTES) : '# Rubric\n';
  const stale: string[] = [];
  let lines = saved.split(/\r?\n/);
  for (const section of sectionsOf(rubric)) {
    const updated = withSection(lines, section, file);
    if (updated.join('\n') !== lines.join('\n')) stale.push(section.name);
    lines = updated;
  }
  if (stale.length > 0 && !check) await writeFileAtomically(file, lines.join(saved.includes('\r\n') ? '\r\n' : '\n'));
  return { stale, rubric };
}

function withSection(lines: string[], { name, title, markdown }: Section, file: string): string[] {
  const [opening, closing] = [`<!-- swarph:${name} -->`, `<!-- /swarph:${name} -->`];
  const body = ['', ...(markdown || 'There is no such result.').split('\n'), ''];
  const placesOf = (marker: string): number[] => lines.flatMap((line, index) => (line.trim() === marker ? index : []));
  const [starts, ends] = [placesOf(opening), placesOf(closing)];
  if (starts.length + ends.length === 0) {
    if (markdown === '') return lines;
    const prose = lines.slice(0, lines.findLastIndex((line) => line !== '') + 1);
    return [...prose, '', `## ${title}`, '', opening, ...body, closing, ''];
  }

  const [start = Infinity, end = -1] = [starts[0], ends[0]];
  const holdsAnother = lines.slice(start + 1, end).some((line) => /^\s*<!-- \/?swarph:/.test(line));
  if (starts.length > 1 || ends.length > 1 || start > end || holdsAnother) {
    throw new SwarphError(
      `${file}: it must have one line ${opening}, and then one line ${closing}, with no other such line between them.`,
    );
  }
  return [...lines.slice(0, start + 1), ...body, ...lines.slice(end)];
}
