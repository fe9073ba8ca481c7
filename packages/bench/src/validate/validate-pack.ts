import { existsSync } from 'node:fs';
import { type GateStatus, type Severity, SwarphError, counted, sumIfKnown, withCommas } from '@swarph/base';
import { ENGINE_VERSION, type Pack, rulesOf } from '@swarph/engine';
import {
  type Gate,
  JsonError,
  type PackFile,
  type PackFinding,
  type PlacedFinding,
  baselineFindings,
  checkContent,
  checkSchema,
  criticLedgerOf,
  describeFinding,
  gateOf,
  packFileOf,
  placeFindings,
  readPackFile,
  repliesPathOf,
  settleFindings,
  soundPartOf,
  themeOf,
  withoutWaived,
} from '@swarph/packs';
import type { Validation } from './validation-report.ts';
import type { CriticResult } from './critic.ts';
import type { DiscriminationResult } from './discrimination-gate.ts';
import type { ModelGates } from './model-gates.ts';
import { type GateResult, judged, notRun } from './gate-result.ts';
import type { ValidateOptions } from './validate-options.ts';

const REMINDER: PackFinding = {
  rule: 'calibration/mirror-deployment',
  severity: 'info',
  message: 'Calibrate: "system" must mirror a real deployment, since changing it alone can flip every model.',
  path: ['system'],
};

const CRITIC_SKIPPED: PackFinding = {
  rule: 'leak/critic-read',
  severity: 'info',
  message: 'The critic read nothing, as --offline is given and no readings are recorded.',
  path: [],
};

const SKIPPED: GateResult = { status: 'skipped', findings: [] };
/** The schema's errors already say why. */
const BLOCKED: GateResult = { status: 'not-run', findings: [] };

/** Runs the four gates on a pack file. A bad or unreadable pack is reported, not thrown. */
export async function validatePack(input: string | Pack, options: ValidateOptions = {}): Promise<Validation> {
  return (await examinePack(input, options)).validation;
}

/** Also gives the text and the images that were judged, so that `add` installs exactly those. */
export async function examinePack(
  input: string | Pack,
  options: ValidateOptions,
  inRegistry: readonly PackFinding[] = [],
): Promise<{ validation: Validation; source?: PackFile; pack?: Pack }> {
  if (options.replies !== undefined && options.referenceModels !== undefined) {
    throw new SwarphError('give --reference-models or --replies, not both.');
  }
  if (options.criticLedger !== undefined && options.criticLedger === options.replies) {
    throw new SwarphError('give --critic-ledger another file than --replies.');
  }
  let source: PackFile;
  try {
    source = typeof input === 'string' ? readPackFile(input) : packFileOf(input);
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { validation: unreadable(typeof input === 'string' ? input : 'the pack', error) };
  }
  const checked = checkSchema(source);
  return { validation: await runGates(source, checked, options, inRegistry), source, pack: checked.pack };
}

async function runGates(
  source: PackFile,
  { pack, part, findings: schemaFindings }: ReturnType<typeof checkSchema>,
  given: ValidateOptions,
  inRegistry: readonly PackFinding[],
): Promise<Validation> {
  // The critic and the later gates spend from one budget.
  const options = given.criticModel === undefined ? given : (await import('./gate-runs.ts')).shareBudget(given);
  const found = [...schemaFindings, ...inRegistry];
  const isSound = pack && judged(found).status !== 'fail';
  const scanned = part ? checkContent(part) : [];
  const read = isSound ? await withCritic(source, pack, scanned, options) : { findings: scanned, usd: 0 };
  const offline = part ? settleFindings(part, [...found, ...read.findings]) : found;
  const ofGate = (gate: Gate): PackFinding[] => offline.filter(({ rule }) => gateOf(rule) === gate);
  const schema = judged(ofGate('schema'));
  const wantsCritic = options.criticModel !== undefined && !options.offline;
  const leak = leakGateOf(ofGate('leak'), wantsCritic && !isSound ? undefined : pack);
  const isLive = options.referenceModels !== undefined && !options.offline;
  const recorded = options.replies ?? (isLive ? undefined : [repliesPathOf(source.file)].find(existsSync));
  const { discrimination, calibration, usd } = isSound
    ? await laterGates(pack, recorded, options, [source.file].find(existsSync))
    : blockedGates(pack, recorded, options);

  const findings = [
    ...schema.findings,
    ...leak.findings,
    ...discrimination.findings,
    ...ofGate('discrimination'),
    ...calibration.findings,
    ...(isSound && leak.status !== 'fail' && needsReminder(pack) ? [REMINDER] : []),
  ];
  const gates = {
    schema: schema.status,
    leak: leak.status,
    discrimination: discrimination.status,
    calibration: calibration.status,
  };
  return {
    ...verdictOf(source.file, gates, placeFindings(source, findings), options.strict ?? false),
    theme: themeOf(source),
    tasks_total: pack?.tasks.length ?? null,
    discrimination: discrimination.verdict ?? null,
    recorded: isSound && recorded ? (typeof recorded === 'string' ? recorded : 'the program') : null,
    cost_usd: sumIfKnown([read.usd, usd]),
  };
}

/** A pack with no `system` has a warning of its own, and one that declares a calibration has had one. */
function needsReminder({ system, meta }: Pack): boolean {
  return Boolean(system?.trim()) && !meta?.calibration;
}

/** The leaks that were found fail the gate in any case. Only a pack that was read whole can pass it. */
function leakGateOf(findings: PackFinding[], readWhole: Pack | undefined): GateResult {
  const leaks = findings.filter(({ rule }) => rule !== 'leak/not-run');
  const { status } = judged(leaks);
  if (status === 'fail') return { status, findings };
  if (!readWhole || leaks.length < findings.length) return { status: 'not-run', findings };
  const isScanned = readWhole.tasks.some((task) => rulesOf(task).traits.isLiteral);
  return { status: isScanned ? status : 'skipped', findings: [...findings, ...describeUnscanned(readWhole)] };
}

/** What a pass of the leak gate does not cover. */
function describeUnscanned({ tasks }: Pack): PackFinding[] {
  const scanned = tasks.filter((task) => rulesOf(task).traits.isLiteral);
  const unscanned = tasks.length - scanned.length;
  const withExtras = scanned.filter(({ images, tools, response_schema }) => images?.length || tools || response_schema);
  const messages = [
    unscanned > 0 &&
      `Not read for leaks: ${withCommas(unscanned)} of ${counted(tasks.length, 'task')}. ` +
        "A tool's arguments, and the words that checks look for, may stand in a prompt.",
    withExtras.length > 0 &&
      `Not read for leaks: the images, tools and response schemas of ${counted(withExtras.length, 'task')}.`,
  ];
  return messages
    .filter((message) => message !== false)
    .map((message) => ({ rule: 'leak/skipped', severity: 'info', message, path: [] }));
}

/** The file of the critic's readings that a validation records in or replays, if there is one. */
export function criticLedgerFor(
  { file }: PackFile,
  { criticLedger, criticModel, offline }: ValidateOptions,
): string | undefined {
  const isLive = criticModel !== undefined && !offline;
  return criticLedger ?? (isLive ? undefined : [criticLedgerOf(file)].find(existsSync));
}

async function withCritic(
  source: PackFile,
  pack: Pack,
  scanned: PackFinding[],
  options: ValidateOptions,
): Promise<CriticResult> {
  const criticModel = options.offline ? undefined : options.criticModel;
  const ledger = criticLedgerFor(source, options);
  if (criticModel !== undefined || ledger !== undefined) {
    // Loaded on demand, as the model gates are.
    return (await import('./critic.ts')).askCritic(pack, scanned, ledger, { ...options, criticModel });
  }
  return { findings: options.criticModel === undefined ? scanned : [...scanned, CRITIC_SKIPPED], usd: 0 };
}

async function laterGates(
  pack: Pack,
  recorded: ValidateOptions['replies'],
  options: ValidateOptions,
  packFile: string | undefined,
): Promise<Required<ModelGates>> {
  let gates: ModelGates = { usd: 0 };
  if (recorded !== undefined || options.referenceModels !== undefined || pack.meta?.calibration) {
    // Loaded on demand, with the run loop and the backends: most validations need neither.
    const { runModelGates } = await import('./model-gates.ts');
    gates = await runModelGates(pack, recorded, options, packFile);
  }
  const discrimination = gates.discrimination ?? withoutModels(options);
  return {
    discrimination: withBaselines(discrimination, pack),
    calibration: gates.calibration ?? SKIPPED,
    usd: gates.usd,
  };
}

function withoutModels({ strict, offline }: ValidateOptions): GateResult {
  if (!strict || offline) return SKIPPED;
  return notRun('discrimination', [
    '--strict asks for discrimination: give --reference-models or --replies, or add --offline.',
  ]);
}

/** Trivial strategies need no model. They can make the gate warn, but only models can make it pass. */
function withBaselines(result: DiscriminationResult, pack: Pack): DiscriminationResult {
  const findings = withoutWaived(soundPartOf(pack), [...result.findings, ...baselineFindings(pack)]);
  const { status } = judged(findings);
  const isKept =
    result.status === 'not-run' ||
    (result.status === 'skipped' &&
      !findings.some((finding) => finding.severity === 'warning' && !result.findings.includes(finding)));
  return { ...result, status: isKept ? result.status : status, findings };
}

function blockedGates(
  pack: Pack | undefined,
  recorded: ValidateOptions['replies'],
  options: ValidateOptions,
): Required<ModelGates> {
  const wantsModels = !options.offline && (options.strict || options.referenceModels !== undefined);
  return {
    discrimination: wantsModels || recorded !== undefined ? BLOCKED : SKIPPED,
    calibration: pack?.meta?.calibration ? BLOCKED : SKIPPED,
    usd: 0,
  };
}

function unreadable(file: string, error: SwarphError): Validation {
  const place =
    error instanceof JsonError
      ? { ...error.at, message: error.reason }
      : { line: 1, column: 1, message: error.message };
  const finding: PlacedFinding = { gate: 'schema', rule: 'schema/not-run', severity: 'error', ...place };
  const gates = { schema: 'not-run', leak: 'not-run', discrimination: 'skipped', calibration: 'skipped' } as const;
  const unknown = { theme: null, tasks_total: null, discrimination: null, recorded: null };
  return { ...verdictOf(file, gates, [finding], false), ...unknown, errors: [error.message] };
}

function verdictOf(
  file: string,
  gates: Record<Gate, GateStatus>,
  findings: PlacedFinding[],
  strict: boolean,
): Omit<Validation, 'theme' | 'tasks_total' | 'discrimination' | 'recorded'> {
  const statuses = Object.values(gates);
  const isRejected = statuses.includes('fail') || (strict && statuses.includes('warn'));
  const unlessRejected = statuses.includes('not-run') ? 'not-run' : 'passed';
  const outcome = isRejected ? 'rejected' : unlessRejected;
  const linesOf = (wanted: Severity): string[] =>
    findings.filter(({ severity }) => severity === wanted).map((finding) => describeFinding(file, finding));
  const lines = { errors: linesOf('error'), warnings: linesOf('warning'), info: linesOf('info') };
  return {
    ok: outcome === 'passed',
    ...lines,
    version: 1,
    outcome,
    file,
    gates,
    findings,
    engine_version: ENGINE_VERSION,
  };
}
