import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Env, type ProcessResult, SwarphError, codeOf, messageOf, runProcess } from '@swarph/base';
import type { Access } from '../backends/access.ts';
import { completionRedactor } from '../backends/secrets.ts';
import { quoteServer } from '../faults/reply-fault.ts';
import { parseJson } from '../json.ts';
import type { CallOptions, Completion, Model, ProgramEnding } from '../model.ts';
import { ProviderError } from '../provider-error.ts';
import { type ChatRequest, type PlainText, splitSystem } from '../request.ts';
import { toPlainText } from '../text-only.ts';
import { DEFAULT_MODEL } from './built-in-programs.ts';
import { withCommandServer } from './command-server.ts';
import { completionOf } from './completion.ts';
import { type Snapshot, createMirror, editsSince, snapshotOf, withhold } from './edits.ts';
import { isTooLong, programFault, errorTextOf } from './program-fault.ts';
import type { Job, Launch, Program, ProgramOutput } from './program.ts';
import type { Route } from './route.ts';
import { environmentFor } from './surroundings.ts';

/** With no tools an answer takes one turn. The others are for a model that tries a tool all the same. */
const ANSWER_TURNS = 5;
const PROBE_TIMEOUT_MS = 60_000;

/** A program on this machine, and the model that it is to use. */
export interface Installed {
  program: Program;
  executable: string;
  access: Access;
  route: Route;
  model: Omit<Model, 'complete'>;
}

/** One run of a program, in a private folder that is removed afterwards. */
export async function callProgram(
  installed: Installed,
  request: ChatRequest,
  options: CallOptions,
): Promise<Completion> {
  const folders: string[] = [];
  const newFolder = (): string => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'swarph-')));
    folders.push(folder);
    return folder;
  };
  try {
    const job = jobFor(installed, request, newFolder);
    const { checkout } = request;
    if (!checkout || !installed.program.takesMcpServer) return await runJob(installed, job, request, options);
    const mirror = createMirror(job.folder, checkout, ['.env', ...installed.program.withheld]);
    return await withCommandServer(job.scratch, mirror.run, async ({ mcpServer: command, commands, signal }) => {
      const served = { ...job, mcpServer: { command, timeoutMs: checkout.timeoutMs } };
      const signals = [signal, ...(options.signal ? [options.signal] : [])];
      const completion = await runJob(installed, served, request, {
        ...options,
        signal: AbortSignal.any(signals),
        onCopy: mirror.start,
      });
      if (commands.length === 0) return completion;
      const work = completion.work!;
      const removals = await mirror.listUnsentRemovals();
      return { ...completion, work: { ...work, edits: [...removals, ...work.edits], commands } };
    });
  } catch (error) {
    options.signal?.throwIfAborted();
    if (error instanceof SwarphError) throw new ProviderError('backend', `${error.message}.`);
    if (codeOf(error) === undefined) throw error;
    throw new ProviderError(
      'request',
      `cannot use the folder of ${installed.access.backend.name}: ${messageOf(error)}.`,
    );
  } finally {
    // A reply that is paid for must not be lost to a folder that will not go.
    await Promise.allSettled(folders.map((folder) => rm(folder, { recursive: true, force: true, maxRetries: 3 })));
  }
}

function jobFor(installed: Installed, request: ChatRequest, newFolder: () => string): Job {
  const { program, executable, access, route, model } = installed;
  const { checkout, settings } = request;
  const { system = '' } = splitSystem(request.messages);
  return {
    mode: checkout?.mode ?? 'answer',
    model: model.spec.id === DEFAULT_MODEL ? undefined : model.spec.id,
    effort: program.efforts.find((effort) => effort === settings.reasoningEffort),
    // In a checkout, the program's own system text is part of what is measured.
    system: program.takesSystem && !checkout ? system : undefined,
    maxTurns: checkout?.maxTurns ?? ANSWER_TURNS,
    maxUsd: checkout?.maxUsd,
    executable,
    env: access.env,
    route,
    folder: newFolder(),
    scratch: newFolder(),
  };
}

async function runJob(
  installed: Installed,
  job: Job,
  request: ChatRequest,
  { onCopy, ...options }: CallOptions & { onCopy?: (copy: Snapshot) => void },
): Promise<Completion> {
  const { program, access, model } = installed;
  const { checkout } = request;
  const { name } = access.backend;
  const stdin = inputOf(toPlainText(request, name), job);
  await checkout?.copyTo(job.folder);
  const launch = prepare(program, job);
  const env = {
    ...environmentFor(program.variables, access.env),
    ...job.route.env,
    ...launch.env,
    // Programs run git, whose configuration can name commands, and a checkout can be laid out as a repository.
    GIT_DIR: join(job.scratch, 'no-repository'),
  };
  // Only what the program was given can show in its words.
  const given = { ...access, env };
  const quote = (text: string): string => quoteServer(text, given);

  if (launch.probe) {
    const probing = { cwd: job.folder, env, hasOwnGroup: true, timeoutMs: PROBE_TIMEOUT_MS, signal: options.signal };
    const { exitCode, stderr } = await runProcess(job.executable, launch.probe, probing);
    const cause = `${name} cannot confine its commands here, so it may not work in a checkout`;
    if (exitCode !== 0) throw new ProviderError('backend', `${cause} (${quote(errorTextOf(stderr))}).`);
  }

  const before = await snapshotOf(job.folder);
  onCopy?.(before);
  const timing = { ...options, timeoutMs: checkout?.timeoutMs ?? options.timeoutMs };
  const { output, exit } = await runToEnd(program, job, {
    ...timing,
    args: launch.args,
    env,
    stdin,
  });

  const ending = endingOf(output, exit, job);
  const completion = completionOf(model, request, job, output, access);
  const redact = completionRedactor(given);
  try {
    if (!ending) throw programFault({ name, howToLogIn: program.howToLogIn, quote }, output, exit);
    if (!checkout && ending === 'finished') return redact(completion);
    if (!checkout) throw new ProviderError('request', `${name} stopped with no answer (${ending}).`);
    const edits = job.mode === 'edit' ? await editsSince(before, job.folder) : [];
    return redact({ ...completion, work: { ending, turns: output.turns, toolCalls: output.toolCalls, edits } });
  } catch (error) {
    const wasKilled = exit.timedOut || exit.signal !== null;
    const hasUsage = !completion.usage.estimated;
    if (!(error instanceof ProviderError) || !(wasKilled || hasUsage || output.turns > 0)) throw error;
    throw error.billed((hasUsage ? completion.costUsd : null) ?? undefined);
  }
}

function prepare(program: Program, job: Job): Launch {
  for (const path of ['.env', ...program.withheld]) withhold(job.folder, path);
  const launch = program.launch(job);
  for (const [path, content] of Object.entries(launch.files ?? {})) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
  return launch;
}

function inputOf({ system, history = [], prompt }: PlainText, job: Job): string {
  // A program takes one message, so earlier turns go before it as a transcript.
  const transcript = history.map(({ role, content }) => `<${role}>\n${content}\n</${role}>`);
  const text = [...(system && job.system === undefined ? [system] : []), ...transcript, prompt].join('\n\n');
  // A program would take it for one of its own commands, and never ask the model.
  return /^\s*\//.test(text) ? `Message:\n${text}` : text;
}

async function runToEnd(
  program: Program,
  job: Job,
  { args, ...options }: CallOptions & { args: string[]; env: Env; stdin: string },
): Promise<{ output: ProgramOutput; exit: ProcessResult }> {
  const output: ProgramOutput = { text: '', turns: 0, toolCalls: 0 };
  const read = program.reader(output);
  const onLine = (line: string, kill: () => void): void => {
    read(parseJson(line));
    // Not every program has a limit of its own.
    if (output.turns > job.maxTurns && !output.ending) kill();
  };
  const exit = await runProcess(job.executable, args, { ...options, cwd: job.folder, hasOwnGroup: true, onLine });
  program.readRest?.(output, { scratch: job.scratch, stderr: exit.stderr });
  return { output, exit };
}

/** Undefined when the program did not run to a result. */
function endingOf(
  { ending, failure, turns }: ProgramOutput,
  { timedOut }: ProcessResult,
  job: Job,
): ProgramEnding | undefined {
  if (failure) return turns > 0 && isTooLong(failure) ? 'context-limit' : undefined;
  if (ending) return ending;
  if (turns > job.maxTurns) return 'step-limit';
  // Time that passed with no reply at all is an outage, and not the model's doing.
  return timedOut && turns > 0 ? 'time-limit' : undefined;
}
