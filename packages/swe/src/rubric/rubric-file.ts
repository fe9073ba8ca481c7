import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { SwarphError, readTextFile, refuseOutOfRange, writeFileAtomically } from '@swarph/base';
import { DEFAULT_MARGIN } from '../compare/recommend.ts';
import { readResults } from './read-results.ts';
import { rubricOf } from './build-rubric.ts';
import type { Rubric } from './rubric.ts';

const MAX_MEGABYTES = 20;
/** If this page is beside the rubric, it holds the tables that the rubric does not. */
const TABLES_FILE = 'TABLES.md';

/** A generated part of the page, between a pair of comments with its name. */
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
  margin?: number;
  sectionsOf: (rubric: Rubric) => Section[];
}

export interface RubricUpdate {
  /** The sections that were missing, or differed from the results. */
  stale: string[];
  rubric: Rubric;
}

/** Brings the pages' tables into line with the result files, and leaves everything around them as it is. */
export async function updateRubric(options: RubricOptions): Promise<RubricUpdate> {
  const { file, results, check, margin = DEFAULT_MARGIN, sectionsOf } = options;
  refuseOutOfRange('--margin', margin, { least: 0, most: 1 });
  const rubric = rubricOf(readResults(results), margin);
  const tablesFile = join(dirname(file), TABLES_FILE);
  const hasTablesFile = existsSync(tablesFile) && basename(file) !== TABLES_FILE;
  const pages = (hasTablesFile ? [file, tablesFile] : [file]).map(readPage);
  const stale = new Set<string>();
  for (const section of sectionsOf(rubric)) {
    const holders = pages.filter(({ saved }) => saved.includes(`swarph:${section.name} -->`));
    for (const page of holders.length > 0 ? holders : pages.slice(-1)) {
      const updated = withSection(page.lines, section, page.file);
      if (updated.join('\n') === page.lines.join('\n')) continue;
      stale.add(section.name);
      Object.assign(page, { lines: updated, isStale: true });
    }
  }
  for (const page of pages.filter(({ isStale }) => isStale && !check)) {
    await writeFileAtomically(page.file, page.lines.join(page.saved.includes('\r\n') ? '\r\n' : '\n'));
  }
  return { stale: [...stale], rubric };
}

function readPage(file: string): { file: string; saved: string; lines: string[]; isStale: boolean } {
  const saved = existsSync(file) ? readTextFile(file, MAX_MEGABYTES) : '# Rubric\n';
  return { file, saved, lines: saved.split(/\r?\n/), isStale: false };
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
