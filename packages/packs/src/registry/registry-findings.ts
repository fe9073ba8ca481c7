import { basename } from 'node:path';
import { groupBy, hashOf, listSome, quote, unlessUnfit, shellWord } from '@swarph/base';
import { type Task, keyText, questionTextOf } from '@swarph/engine';
import { mayAgree } from '../defects/copies.ts';
import type { PackFinding } from '../finding.ts';
import { readPackFile, themeOf } from '../pack-file.ts';
import { checkSchema } from '../schema/check-schema.ts';
import { slugOf, spareSlugOf } from './slug.ts';

interface SeenTask {
  file: string;
  index: number;
  system: string;
  task: Task;
}

/** What is amiss in the packs of one folder when they are taken together, by file. */
export function registryFindings(files: readonly string[]): Map<string, PackFinding[]> {
  const themes = new Map<string, string>();
  const seen: [question: string, SeenTask][] = [];
  for (const file of files) {
    // The gates of an unreadable pack say why it is so.
    const source = unlessUnfit(() => readPackFile(file));
    const theme = source && themeOf(source)?.normalize('NFC');
    if (!source || !theme) continue;
    themes.set(file, theme);
    const { tasks = [], system = '' } = (files.length > 1 && checkSchema(source).part) || {};
    for (const [index, task] of tasks) seen.push([hashOf(questionTextOf(task)), { file, index, system, task }]);
  }
  const byTheme = groupBy(themes.keys(), (file) => themes.get(file));
  const copies = groupBy(
    [...groupBy(seen, ([question]) => question).values()].flatMap((group) => findCopies(group.map(([, task]) => task))),
    ([file]) => file,
  );
  return new Map(
    [...themes].map(([file, theme]) => {
      const others = byTheme
        .get(theme)!
        .filter((other) => other !== file)
        .map((other) => basename(other));
      return [
        file,
        [
          ...misnamed(file, theme),
          ...repeated(theme, others),
          ...(copies.get(file) ?? []).map(([, finding]) => finding),
        ],
      ];
    }),
  );
}

/** Each pack of a pair gets the finding, since a pull request may have touched either. */
function findCopies(alike: readonly SeenTask[]): [file: string, PackFinding][] {
  const onePerFile = [...groupBy(alike, ({ file }) => file).values()].map(([first]) => first!);
  if (onePerFile.length < 2) return [];
  return onePerFile.flatMap(({ file, index, system, task }, place): [string, PackFinding][] => {
    const other = onePerFile[place === 0 ? 1 : 0]!;
    const copy = `The prompt is that of task ${quote(other.task.id)} in ${basename(other.file)}`;
    const finding = { severity: 'warning', task_id: task.id, path: ['tasks', index, 'prompt'] } as const;
    if (mayAgree(task, other.task))
      return [
        [
          file,
          {
            ...finding,
            rule: 'schema/copy-across-packs',
            message: `${copy}.`,
            advice: 'Keep it in one pack, or a model is credited twice for it.',
          },
        ],
      ];
    // Another system text may ask for another answer.
    if (system !== other.system && task.type !== other.task.type) return [];
    const message = `${copy}, yet the key is ${quote(keyText(task))} here and ${quote(keyText(other.task))} there.`;
    return [
      [
        file,
        {
          ...finding,
          rule: 'schema/conflict-across-packs',
          message,
          advice: 'Correct a key, unless "system" makes both right.',
        },
      ],
    ];
  });
}

function misnamed(file: string, theme: string): PackFinding[] {
  const wanted = `${slugOf(theme)}.json`;
  if (basename(file) === wanted || basename(file) === `${spareSlugOf(theme)}.json`) return [];
  const message = `In a registry, the theme ${quote(theme)} belongs in ${wanted}.`;
  const advice = `Rename the file and its replies, or install it with \`swarph bench add ${shellWord(file)}\`.`;
  return [{ rule: 'schema/file-name', severity: 'warning', message, advice, path: ['theme'] }];
}

function repeated(theme: string, others: readonly string[]): PackFinding[] {
  if (others.length === 0) return [];
  const message = `The theme ${quote(theme)} is also that of ${listSome(others)}.`;
  const advice = 'A theme finds one pack only: change it, or merge the packs.';
  return [{ rule: 'schema/repeated-theme', severity: 'warning', message, advice, path: ['theme'] }];
}
