import { counted, groupBy, shorten } from '@swarph/base';
import { EXAMPLE_MODELS } from '@swarph/models';
import { type Paint, costText, grid, plain } from '@swarph/report';
import { type Kept, MINING_REASONS, type MineOptions, type MiningReport, mineHistory } from '@swarph/swe';
import { type Command, Option } from 'commander';
import { type CommandResult, asAction, examples } from '../command.ts';
import { JSON_FLAG, NOTIFY_FLAG, list, number, withBudgetFlags, withCallFlags } from '../flags.ts';
import { interruptibly } from '../long-work.ts';
import { complain, note, printResult } from '../output.ts';
import { type InstanceFlags, instanceOptions, withSandboxFlags } from './flags.ts';

type MineFlags = Omit<MineOptions, 'env'> & InstanceFlags & { timeout?: number; json?: boolean };

export function addCommand(swe: Command): void {
  const command = swe
    .command('mine')
    .description("turn a repository's history into instances")
    .requiredOption('--out <file>', 'the JSON lines file to write the instances to; a second run appends to it')
    .option('--path <dir>', 'a folder of the repository (default: this one)')
    .option('--since <ref>', 'only commits after this ref, or since this day (YYYY-MM-DD)')
    .addOption(new Option('--commits <list>', 'only these commits').argParser(list).conflicts('since'))
    .option('--limit <n>', 'stop at this many instances (default: 30)', number)
    .option(
      '--test-command <command>',
      'a command that runs the tests in {files} and prints TAP or JUnit (default: detected)',
    )
    .option('--setup <command>', 'a command that installs dependencies, with network access (default: detected)')
    .option('--suite-seconds <n>', "how long the suite may take beyond a commit's own tests (default: 120)", number)
    .option('--test-timeout <seconds>', 'time limit for one run of the tests (default: 1800)', number)
    .option('--model <model>', 'a model that rewrites each problem statement as a bug report')
    .option('--no-cache', 'try the dropped commits again')
    .option(...JSON_FLAG)
    .option(...NOTIFY_FLAG);
  withBudgetFlags(
    withCallFlags(withSandboxFlags(command), { concurrency: 'commits at once (default: the cores, up to 8)' }),
  )
    .addHelpText(
      'after',
      examples(
        'swe mine --out bugs.jsonl --allow-setup',
        `swe mine --out bugs.jsonl --since v2.0.0 --model ${EXAMPLE_MODELS.cheap}`,
      ),
    )
    .action(asAction(mine));
}

async function mine(flags: MineFlags): Promise<CommandResult> {
  const onCommit: MineOptions['onCommit'] = ({ commit, message }, result, kept) => {
    const verdict =
      'reason' in result
        ? `${MINING_REASONS[result.reason]}${result.detail && ` (${shorten(result.detail, 200)})`}`
        : keptText(result);
    note(plain(`[${kept} kept] ${commit.slice(0, 10)} ${shorten(message.split('\n')[0]!, 50)}: ${verdict}`));
  };
  const options = { ...flags, ...instanceOptions(flags), env: process.env, timeoutSeconds: flags.timeout, onCommit };
  const report = await interruptibly((signal) => mineHistory({ ...options, signal }));
  printResult(report, flags.json, miningText);
  report.errors.forEach(complain);
  return { outcome: report.ok ? 'passed' : 'not-run', summary: yieldText(report) };
}

function keptText({ statement_by: origin, test_files_left_out: leftOut }: Kept): string {
  const notes = [origin && `statement: ${origin}`, leftOut && `${counted(leftOut.length, 'test file')} left out`];
  return ['kept', ...notes].filter(Boolean).join('; ');
}

function yieldText({ instances, candidates, out, cost_usd: usd }: MiningReport): string {
  const spent = usd === 0 ? '' : ` Cost: ${costText(usd)}.`;
  return plain(
    `${counted(instances, 'instance')} in ${out}, after a look at ${counted(candidates, 'commit')} with both source and tests.${spent}`,
  );
}

function miningText(report: MiningReport, paint: Paint): string {
  const rows = [...groupBy(report.dropped, ({ reason }) => reason)]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([reason, { length }]) => [String(length), MINING_REASONS[reason]]);
  const origins = Object.entries(report.statements).map(([origin, count]) => `${origin} ${count}`);
  const partly = `${counted(report.partly_covered, 'instance')} cannot be graded by the whole suite: see test_files_left_out in the rows, and --suite-seconds.`;
  return [
    yieldText(report),
    ...(origins.length > 0 ? [plain(`Statements: ${origins.join(', ')}.`)] : []),
    ...(report.partly_covered > 0 ? [partly] : []),
    ...(rows.length > 0 ? [grid([['dropped', 'why'], ...rows], 'rl', paint)] : []),
  ].join('\n');
}
