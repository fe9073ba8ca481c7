// One run of an agent that the providers file defines.
import { existsSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { type Env, type ProcessResult, SwarphError, readJsonFile, runProcess, searchPath } from '@swarph/base';
import type { Access } from '../backends/access.ts';
import type { AgentTable } from '../backends/backend.ts';
import { completionRedactor } from '../backends/secrets.ts';
import { quoteServer } from '../faults/reply-fault.ts';
import { numberAt, textAt } from '../json.ts';
import type { CallOptions, Completion, ModelSpec } from '../model.ts';
import { ProviderError } from '../provider-error.ts';
import type { ChatRequest, ProgramCheckout } from '../request.ts';
import { toPlainText } from '../text-only.ts';
import { withCommandServer } from './command-server.ts';
import { type Placeholders, fillPlaceholders } from './placeholders.ts';
import { errorTextOf } from './program-fault.ts';
import { NETWORK_VARIABLES } from './surroundings.ts';

const MAX_REPORT_MEGABYTES = 200;
/** An agent may print its whole dialogue. Its final message is at the end. */
const MOST_REPLY_CHARACTERS = 12_000;

export interface InstalledAgent {
  spec: ModelSpec;
  table: AgentTable;
  executable: string;
  access: Access;
}

export async function callAgent(
  agent: InstalledAgent,
  request: ChatRequest,
  { signal }: CallOptions,
): Promise<Completion> {
  const { backend: name } = agent.spec;
  const { checkout } = request;
  if (!checkout)
    throw new ProviderError('backend', `${name} is an agent, which works only in a checkout. Name a model here.`);
  const { system, prompt } = toPlainText(request, name);
  const task = [system, prompt].filter(Boolean).join('\n\n');
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'swarph-')));
  try {
    return await runAgent(agent, checkout, { task, scratch, signal });
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ProviderError || !(error instanceof SwarphError)) throw error;
    throw new ProviderError('request', `${name}: ${error.message}`).billed(undefined);
  } finally {
    // Work that is paid for must not be lost to a folder that cannot be removed.
    await rm(scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }
}

async function runAgent(
  { spec, table, executable, access }: InstalledAgent,
  checkout: ProgramCheckout,
  { task, scratch, signal }: { task: string; scratch: string; signal: AbortSignal | undefined },
): Promise<Completion> {
  const [home, taskFile, reportFile] = [join(scratch, 'home'), join(scratch, 'task.md'), join(scratch, 'report.json')];
  mkdirSync(home);
  writeFileSync(taskFile, task);
  const certificates = ['SSL_CERT_FILE', 'SSL_CERT_DIR', 'NODE_EXTRA_CA_CERTS'].flatMap(
    (name) => access.env[name] || [],
  );
  const lent = await checkout.lend({ executable, readable: [...table.reads, ...certificates], writable: [scratch] });

  return withCommandServer(scratch, lent.run, async (server) => {
    const values: Placeholders = {
      task,
      task_file: taskFile,
      model: spec.id,
      report: reportFile,
      exec: server.exec,
      checkout: lent.root,
      max_steps: String(checkout.maxTurns),
      max_usd: String(checkout.maxUsd),
    };
    const fill = (text: string): string => fillPlaceholders(text, values);
    const env: Env = {
      ...Object.fromEntries(
        Object.entries(access.env).filter(([name]) => table.passEnv.includes(name) || NETWORK_VARIABLES.test(name)),
      ),
      PATH: [scratch, dirname(executable), dirname(process.execPath), ...searchPath(access.env)].join(delimiter),
      HOME: home,
      SHELL: server.exec,
      NO_COLOR: '1',
      ...Object.fromEntries(Object.entries(table.env).map(([name, value]) => [name, fill(value)])),
    };
    const [program, ...args] = [...lent.launcher, executable, ...table.args.map(fill)];
    const exit = await runProcess(program!, args, {
      cwd: lent.folder,
      env,
      stdin: task,
      hasOwnGroup: true,
      timeoutMs: checkout.timeoutMs,
      signal: AbortSignal.any([server.signal, ...(signal ? [signal] : [])]),
    });

    const given = { ...access, env };
    const { costUsd, turns, reply } = readReport(reportFile, table);
    const edits = checkout.mode === 'edit' ? await lent.listEdits() : [];
    const { commands } = server;
    // Time that passed with no sign of work is an outage, and not the agent's doing.
    const hasWorked = edits.length > 0 || commands.length > 0 || Boolean(turns);
    if (exit.timedOut ? !hasWorked : exit.exitCode !== 0) throw describeFault(spec, exit, given).billed(costUsd);
    const lastEnding = (turns ?? 0) >= checkout.maxTurns ? 'step-limit' : 'finished';
    return completionRedactor(given)({
      text: reply ?? exit.stdout.toString().trim().slice(-MOST_REPLY_CHARACTERS),
      toolCalls: [],
      truncated: false,
      usage: { tokensIn: 0, tokensThought: 0, tokensOut: 0, estimated: true },
      costUsd: costUsd ?? null,
      warnings:
        costUsd === undefined ? [`${spec.backend} reported no cost at ${table.report.cost_usd} in {{report}}`] : [],
      work: {
        ending: exit.timedOut ? 'time-limit' : lastEnding,
        turns: Math.max(1, Math.round(turns ?? 1)),
        toolCalls: commands.length,
        edits,
        commands,
      },
    });
  });
}

/** A fact that is missing, or of another type, is unknown. So is each fact of a file that the agent left unfinished. */
function readReport(file: string, { report: paths }: AgentTable): { costUsd?: number; turns?: number; reply?: string } {
  // A link could lead to any file of the host.
  if (!existsSync(file) || !lstatSync(file).isFile()) return {};
  try {
    const report = readJsonFile(file, MAX_REPORT_MEGABYTES);
    return {
      costUsd: numberAt(report, ...paths.cost_usd.split('.')),
      turns: numberAt(report, ...paths.turns.split('.')),
      reply: textAt(report, ...paths.reply.split('.')),
    };
  } catch (error) {
    if (error instanceof SwarphError) return {};
    throw error;
  }
}

/** It is never tried again, as the checkout may hold half of its work. */
function describeFault({ backend: name }: ModelSpec, exit: ProcessResult, access: Access): ProviderError {
  if (exit.timedOut) return new ProviderError('request', `${name} did nothing within its time.`);
  const said = quoteServer(errorTextOf(exit.stderr.trim() || exit.stdout.toString()), access);
  const end = exit.signal ? `was killed by ${exit.signal}` : `ended with exit code ${exit.exitCode}`;
  return new ProviderError('request', `${name} ${end}${said && ` (${said})`}.`);
}
