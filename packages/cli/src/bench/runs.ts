import { existsSync } from 'node:fs';
import { SwarphError, isFolder, swarphHome } from '@swarph/base';
import { readPackFile, validPackIn } from '@swarph/packs';
import { type Listing, RUN_STATUSES, historyText, jsonText, runListText } from '@swarph/report';
import { RUN_KINDS, listRunFolders } from '@swarph/runs';
import { createLister, readHistory } from '@swarph/viewer';
import { type Command, Option } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG, number } from '../flags.ts';
import { type Outcome, paint, print, printResult, warn } from '../output.ts';

interface RunsFlags {
  last: number;
  kind: string;
  status: string;
  search?: string;
  pack?: string;
  json?: boolean;
}

export function addCommand(bench: Command): void {
  const choice = (flag: string, description: string, choices: readonly string[], preset: string): Option =>
    new Option(flag, description).choices([...choices, 'all']).default(preset);
  bench
    .command('runs')
    .description("show saved runs, newest first, or one pack's accuracy over time")
    .option('--last <n>', 'how many runs to show', number, 20)
    .addOption(choice('--kind <kind>', 'only runs of this kind', RUN_KINDS, 'pack'))
    .addOption(choice('--status <status>', 'only runs in this state', RUN_STATUSES, 'ended'))
    .option('--search <words>', 'only runs with these words in their subject, models, result or date')
    .addOption(
      new Option('--pack <theme-or-file>', "each model's accuracy on the tasks that this pack's runs share").conflicts([
        'kind',
        'status',
        'search',
      ]),
    )
    .option(...JSON_FLAG)
    .addHelpText(
      'after',
      examples('bench runs --last 5', 'bench runs --kind all --status held', 'bench runs --pack support_triage'),
    )
    .action(asAction(runs));
}

async function runs({ last, kind, status, search, pack, json }: RunsFlags): Promise<Outcome> {
  if (!Number.isInteger(last) || last < 1) throw new SwarphError(`--last must be a whole number from 1, not ${last}.`);
  const home = await swarphHome(process.env);
  const list = createLister(home);
  if (pack !== undefined) {
    const theme = existsSync(pack) && !isFolder(pack) ? validPackIn(readPackFile(pack)).theme : pack;
    printResult(readHistory(home, list, theme, last), json, historyText);
    return 'passed';
  }
  const unlessAll = (value: string): string | undefined => (value === 'all' ? undefined : value);
  // An unreadable run's kind is not known.
  const found = list(
    { search, kind: status === 'unreadable' ? undefined : unlessAll(kind), status: unlessAll(status) },
    last,
    warn,
  );
  if (json) print(jsonText(found.map(jsonEntryOf)));
  else if (found.length > 0) print(runListText(found, paint));
  else if (listRunFolders(home).length === 0)
    print('No run is saved yet. Try `swarph bench run --pack support_triage`.');
  else print('No saved run fits. To see them all: swarph bench runs --kind all --status all');
  return 'passed';
}

function jsonEntryOf(run: Listing): object {
  const ofPack = run.kind === 'pack' && { theme: run.subject, tasks_total: run.size };
  return { ...run, ...ofPack, complete: run.state === 'complete' };
}
