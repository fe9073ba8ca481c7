import { relative } from 'node:path';
import { MEGABYTE, listSome, sum, swarphHome, withCommas } from '@swarph/base';
import { grid, plain } from '@swarph/report';
import { type CleanOptions, cleanHome } from '@swarph/runs';
import { removeFolder } from '@swarph/workspace';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG, number } from '../flags.ts';
import { type Outcome, paint, printResult } from '../output.ts';

const sizeText = (bytes: number): string =>
  bytes < MEGABYTE ? `${Math.ceil(bytes / 1024)} kB` : `${withCommas(Math.round(bytes / MEGABYTE))} MB`;

export function addCommand(program: Command): void {
  program
    .command('clean')
    .description('show what swarph has stored, and remove it by kind and age')
    .argument(
      '[kinds...]',
      'runs, checkouts, grades, datasets, replies, patches; or all, which keeps replies and patches',
    )
    .option('--older-than <days>', 'remove only what has not changed for this many days', number)
    .option('--dry-run', 'show what would be removed, and remove nothing')
    .option(...JSON_FLAG)
    .addHelpText('after', examples('clean', 'clean all --older-than 30 --dry-run'))
    .action(asAction(clean));
}

async function clean(kinds: string[], flags: Omit<CleanOptions, 'kinds'> & { json?: boolean }): Promise<Outcome> {
  const home = await swarphHome(process.env);
  const { kinds: stored, left_alone } = await cleanHome(home, { ...flags, kinds }, removeFolder);
  const verb = flags.dryRun ? 'would free' : 'freed';
  const rows = stored.map(({ kind, entries, bytes, freed_bytes, holds }) => [
    kind,
    withCommas(entries),
    sizeText(bytes),
    ...(kinds.length > 0 ? [sizeText(freed_bytes)] : []),
    holds,
  ]);
  const header = ['kind', 'entries', 'size', ...(kinds.length > 0 ? [verb] : []), 'what it holds'];
  const ending =
    kinds.length > 0
      ? `In all, this ${verb} ${sizeText(sum(stored.map(({ freed_bytes }) => freed_bytes)))}.`
      : 'Nothing was removed. Name kinds to remove them: swarph clean runs --older-than 30';
  const result = { version: 1, ok: true, home, dry_run: Boolean(flags.dryRun), kinds: stored, left_alone };
  const names = listSome(left_alone.map((path) => plain(relative(home, path))));
  const notes = left_alone.length > 0 ? [ending, `Left alone, as swarph may not have made them: ${names}.`] : [ending];
  printResult(result, flags.json, () =>
    [`In ${plain(home)}:`, grid([header, ...rows], kinds.length > 0 ? 'lrrrl' : 'lrrl', paint), ...notes].join('\n'),
  );
  return 'passed';
}
