import { findOnPath, messageOf, swarphHome } from '@swarph/base';
import { EXAMPLE_MODELS, type Readiness, checkBackends } from '@swarph/models';
import { costText, grid, plain } from '@swarph/report';
import { type RunOptions, type SmokeTest, loadRunBackends, smokeTestModels } from '@swarph/runs';
import { chooseSandbox } from '@swarph/workspace';
import type { Command } from 'commander';
import { asAction, examples } from '../command.ts';
import { JSON_FLAG, MODEL_LIST, list, withBudgetFlags, withCallFlags } from '../flags.ts';
import { withProgress } from '../model-work.ts';
import { type Outcome, complain, paint, printResult, warn } from '../output.ts';

interface DoctorFlags extends RunOptions {
  models?: string[];
  timeout?: number;
  json?: boolean;
}

export function addCommand(program: Command): void {
  const command = program
    .command('doctor')
    .description('say which keys, servers, programs and sandboxes are usable here')
    .option('--models <list>', `make one tiny plain call and one tool call to each: ${MODEL_LIST}`, list)
    .option(...JSON_FLAG);
  withBudgetFlags(withCallFlags(command))
    .addHelpText('after', examples('doctor', `doctor --models ${EXAMPLE_MODELS.cheap},llama3.2:ollama`))
    .action(asAction(doctor));
}

async function doctor(flags: DoctorFlags): Promise<Outcome> {
  const { models: names } = flags;
  const [backends, tools] = await Promise.all([loadRunBackends(flags).then(checkBackends), checkTools()]);
  const models = names
    ? await withProgress(flags, (controls) => smokeTestModels(names, { ...flags, ...controls, onWarning: warn }))
    : [];
  const errors = models.flatMap(({ label, plain_fault, tool_fault }) =>
    (plain_fault ?? tool_fault) ? `${label}: ${plain_fault ?? tool_fault}` : [],
  );
  const sections = [
    listText('Backends', backends),
    listText('For instances, trials and reviews', tools),
    models.length > 0 ? modelsText(models) : 'No model was called. --models tries some.',
  ];
  printResult({ version: 1, ok: errors.length === 0, errors, backends, tools, models }, flags.json, () =>
    sections.join('\n\n'),
  );
  errors.forEach(complain);
  return errors.length === 0 ? 'passed' : 'not-run';
}

async function checkTools(): Promise<Readiness[]> {
  const { env } = process;
  const home = await swarphHome(env);
  const git = findOnPath('git', env);
  const sandboxes = ['bubblewrap', 'docker'].map((name) =>
    chooseSandbox({ name, home, env }).then(
      () => ({ name, usable: true, detail: 'works' }),
      (error: unknown) => ({ name, usable: false, detail: messageOf(error).replace(/^[^:]+: /, '') }),
    ),
  );
  return [
    { name: 'git', usable: git !== undefined, detail: git ?? 'it is not on PATH' },
    ...(await Promise.all(sandboxes)),
  ];
}

function listText(title: string, items: readonly Readiness[]): string {
  const lines = items.map(
    ({ name, usable, detail }) =>
      `  ${usable ? paint('green', 'yes') : paint('dim', 'no ')}  ${plain(`${name.padEnd(11)} ${detail}`)}`,
  );
  return [paint('bold', title), ...lines].join('\n');
}

function modelsText(models: readonly SmokeTest[]): string {
  const rows = models.map(({ label, answered_by, plain_fault, tool_fault, tools_tested, usage }) => [
    label,
    answered_by ?? 'unknown',
    plain_fault ? 'failed' : 'works',
    tools_tested ? (tool_fault ? 'failed' : 'works') : 'not tried',
    String(usage.tokens_in),
    String(usage.tokens_thought + usage.tokens_out),
    costText(usage.usd),
  ]);
  return grid(
    [['model', 'answered by', 'plain call', 'tool call', 'tokens in', 'tokens out', 'cost'], ...rows],
    'llllr',
    paint,
  );
}
