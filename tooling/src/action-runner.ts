// A stand-in for GitHub's runner: it runs the steps of action.yml as they are written.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { workflowCommandsIn } from './ci-readers.ts';
import { ROOT } from './cli.ts';
import { folder } from './folder.ts';

export const readYaml = (path: string) => parse(readFileSync(join(ROOT, path), 'utf8'));

interface Job {
  workspace: string;
  inputs?: Record<string, string>;
  event?: object;
  env?: Record<string, string | undefined>;
  actionPath?: string;
  /** Otherwise the job finds the tests' own build, as it would find that of an earlier step. */
  builds?: boolean;
}

export async function runAction({ workspace, inputs = {}, event = {}, env, actionPath = ROOT, builds }: Job) {
  const action = parse(readFileSync(join(actionPath, 'action.yml'), 'utf8'));
  const build = `swarph-${createHash('sha256').update(actionPath).digest('hex').slice(0, 12)}`;
  const temp = folder({ 'event.json': event, 'summary.md': '', ...(!builds && { [`${build}/built`]: '' }) });
  if (!builds) symlinkSync(join(ROOT, 'dist'), join(temp, build, 'dist'));

  const defaults = Object.fromEntries(Object.keys(action.inputs).map((name) => [name, action.inputs[name].default]));
  const github = { action_repository: 'owner/repo', action_ref: 'v1' };
  const context = { inputs: { ...defaults, ...inputs }, steps: {}, runner: { temp }, github };
  const jobEnv = {
    PATH: process.env.PATH,
    HOME: temp,
    ...env,
    RUNNER_TEMP: temp,
    GITHUB_WORKSPACE: workspace,
    GITHUB_ACTION_PATH: actionPath,
    GITHUB_SERVER_URL: 'https://git.example',
    GITHUB_EVENT_PATH: join(temp, 'event.json'),
    GITHUB_STEP_SUMMARY: join(temp, 'summary.md'),
    GITHUB_OUTPUT: join(temp, 'output'),
  };

  let [log, code] = ['', 0];
  for (const step of action.runs.steps) {
    if (step.if !== 'always()' && (code !== 0 || !evaluate(step.if ?? 'true', context))) continue;
    writeFileSync(jobEnv.GITHUB_OUTPUT, '');
    const cwd = expand(step['working-directory'] ?? workspace, context);
    const result = await bash(expand(step.run, context), cwd, { ...jobEnv, ...expandAll(step.env, context) });
    const lines = readFileSync(jobEnv.GITHUB_OUTPUT, 'utf8').split('\n');
    context.steps[step.id] = { outputs: Object.fromEntries(lines.map((line) => line.split(/=(.*)/, 2))) };
    log += result.log;
    code ||= result.code;
  }
  // Removing the dependencies can take longer than a test's clean-up may.
  if (builds) rmSync(join(temp, build), { recursive: true, force: true });
  const values = Object.fromEntries(Object.keys(action.outputs).map((name) => [name, action.outputs[name].value]));
  const summary = readFileSync(jobEnv.GITHUB_STEP_SUMMARY, 'utf8');
  return { code, log, summary, commands: workflowCommandsIn(log), outputs: expandAll(values, context) };
}

function bash(script: string, cwd: string, env: NodeJS.ProcessEnv): Promise<{ code: number; log: string }> {
  return new Promise((resolve) => {
    execFile(
      'bash',
      ['--noprofile', '--norc', '-eo', 'pipefail', '-c', script],
      { cwd, env },
      (error, stdout, stderr) => resolve({ code: error ? Number(error.code) : 0, log: stdout + stderr }),
    );
  });
}

const expand = (text: string, context: object) =>
  text.replace(/\$\{\{ (.*?) \}\}/g, (_, expression) => String(evaluate(expression, context)));

const expandAll = (texts: Record<string, string>, context: object) =>
  Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, expand(text, context)]));

/** Only the expressions that action.yml uses. Any other is an error, so that none is misread. */
function evaluate(expression: string, context: object) {
  if (expression === 'true') return true;
  if (expression.endsWith(" != ''")) return evaluate(expression.slice(0, -6), context) !== '';
  if (expression.startsWith('toJSON(')) return JSON.stringify(evaluate(expression.slice(7, -1), context));
  if (!/^(inputs|steps|runner|github)[\w.-]*$/.test(expression)) throw new Error(`unknown expression: ${expression}`);
  return expression.split('.').reduce((value, name) => value?.[name], context) ?? '';
}
