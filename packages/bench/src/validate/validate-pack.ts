import { existsSync } from 'node:fs';
import { type GateStatus, type Severity, SwarphError } from '@swarph/base';
import { ENGINE_VERSION, type Pack } from '@swarph/engine';
import {
  type Gate,
  JsonError,
  type PackFile,
  type PackFinding,
  type PlacedFinding,
  baselineFindings,
  checkContent,
  checkSchema,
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
import type { DiscriminationResult } from './discrimination-gate.ts';
import type { ModelGates } from './model-gates.ts';
import { type GateResult, type ValidateOptions, judged, notRun } from './validation.ts';

const REMINDER: PackFinding = {
  rule: 'calibration/mirror-deployment',
  severity: 'info',
  message: 'Calibrate: "system" must mirror a real deployment, since changing it alone can flip every model.',
  path: ['system'],
};

const SKIPPED: GateResult = { status: 'skipped', findings: [] };
/** The schema's errors already say why. */
const BLOCKED: GateResult = { status: 'not-run', findings: [] };

/** Runs the four gates on a pack file. A bad or unreadable pack is reported, not thrown. */
export async function validatePack(input: string | Pack, options: ValidateOptions = {}): Promise<Validation> {
  return (await examinePack(input, options)).validation;
}

/** Also gives the text that was judged, so that `add` installs exactly that. */
export async function examinePack(
  input: string | Pack,
  options: ValidateOptions,
  inRegistry: readonly PackFinding[] = [],
): Promise<{ validation: Validation; source?: PackFile }> {
  if (options.replies !== undefined && options.referenceModels !== undefined) {
    throw new SwarphError('give --reference-models or --replies, not both.');
  }
  let source: PackFile;
  try {
    source = typeof input === 'string' ? readPackFile(input) : packFileOf(input);
  } catch (error) {
    if (!(error instanceof SwarphError)) throw error;
    return { validation: unreadable(typeof input === 'string' ? input : 'the pack', error) };
  }
  return { validation: await runGates(source, options, inRegistry), source };
}

async function runGates(
  source: PackFile,
  options: ValidateOptions,
  inRegistry: readonly PackFinding[],
): Promise<Validation> {
  const { pack, part, findings: schemaFindings } = checkSchema(source);
  const found = [...schemaFindings, ...inRegistry];
  const offline = part ? settleFindings(part, [...found, ...checkContent(part)]) : found;
  const ofGate = (gate: Gate): PackFinding[] => offline.filter(({ rule }) => gateOf(rule) === gate);
  const schema = judged(ofGate('schema'));
  // A pack with some bad tasks fails the leak gate for the others' leaks, and cannot pass it.
  const leak =
    pack || judged(ofGate('leak')).status === 'fail'
      ? judged(ofGate('leak'))
      : { ...BLOCKED, findings: ofGate('leak') };
  const isLive = options.referenceModels !== undefined && !options.offline;
  const recorded = options.replies ?? (isLive ? undefined : [repliesPathOf(source.file)].find(existsSync));
  const isSound = pack && judged(found).status !== 'fail';
  const { discrimination, calibration, usd } = isSound
    ? await laterGates(pack, recorded, options)
    : blockedGates(pack, recorded, options);

  const findings = [
    ...schema.findings,
    ...leak.findings,
    ...discrimination.findings,
    ...ofGate('discrimination'),
    ...calibration.findings,
    REMINDER,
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
    cost_usd: usd,
  };
}

async function laterGates(
  pack: Pack,
  recorded: ValidateOptions['replies'],
  options: ValidateOptions,
): Promise<Required<ModelGates>> {
  let gates: ModelGates = { usd: 0 };
  if (recorded !== undefined || options.referenceModels !== undefined || pack.meta?.calibration) {
    // Loaded on demand, with the run loop and the backends: most validations need neither.
    const { runModelGates } = await import('./model-gates.ts');
    gates = await runModelGates(pack, recorded, options);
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
