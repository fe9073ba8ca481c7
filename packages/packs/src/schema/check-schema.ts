import { isRecord, quote } from '@swarph/base';
import { type Pack, numberTextForm, withPackDefaults } from '@swarph/engine';
import type { PackFinding } from '../finding.ts';
import { loadImages } from '../images/load-images.ts';
import type { PackFile } from '../pack-file.ts';
import type { SoundPart } from '../waivers.ts';
import { deploymentFindings } from './deployment-findings.ts';
import { taskFindings } from './integrity.ts';
import { repeatedIndexes } from './repeated-indexes.ts';
import { shapeFindings, valueAt } from './shape.ts';
import { unknownFieldFindings } from './unknown-fields.ts';

export interface SchemaCheck {
  findings: PackFinding[];
  /** Present when the shape is right, even if other findings are errors. */
  pack?: Pack;
  /** Present when the file is an object. */
  part?: SoundPart;
}

/** The schema gate. A fault in one task hides nothing about the others. */
export function checkSchema(source: PackFile, { readsImages = true }: { readsImages?: boolean } = {}): SchemaCheck {
  const { value } = source;
  const shape = shapeFindings(value);
  if (!isRecord(value)) return { findings: shape };

  keepWrittenListItems(source);
  fillContentOfCalls(value);
  const tasks: unknown[] = Array.isArray(value.tasks) ? value.tasks : [];
  const ids = tasks.map((task) => valueAt(task, ['id']));
  const misshapen = new Set(shape.filter(({ path }) => path[0] === 'tasks').map(({ path }) => path[1]));
  // Tasks take no default that is itself misshapen.
  const unsound = shape
    .filter(({ path }) => path[0] === 'tools' || path[0] === 'response_schema')
    .map(({ path }) => [path[0], undefined]);
  const pack = withPackDefaults({ ...value, ...Object.fromEntries(unsound), tasks } as Pack);
  const soundTasks = [...pack.tasks.entries()].filter(([index]) => !misshapen.has(index));
  const system = typeof value.system === 'string' ? value.system : '';
  const findings = [
    ...repeatedKeys(source),
    ...shape,
    ...repeatedIds(ids),
    ...calibrationTasks(value, ids),
    ...missingSystem(value.system),
    ...unknownFieldFindings(value),
    // Before tasks are compared, which goes by the content of their images.
    ...(readsImages ? loadImages(soundTasks, source) : []),
    ...deploymentFindings(value, soundTasks),
    ...taskFindings(soundTasks, system),
  ];
  return {
    findings: findings.map((finding) => withTaskId(finding, ids)),
    pack: shape.length === 0 ? pack : undefined,
    part: { system, meta: isRecord(value.meta) ? pack.meta : undefined, tasks: soundTasks },
  };
}

/** Rankings and sets compare items as written, and `7.0` is not `7`. A string keeps that, where a double would not. */
function keepWrittenListItems({ value, respeltNumbers }: PackFile): void {
  for (const { path, written } of respeltNumbers) {
    const isInKey = (path[2] === 'expected' && path.length === 4) || (path[2] === 'accept' && path.length === 5);
    if (path[0] !== 'tasks' || !isInKey) continue;
    const items = valueAt(value, path.slice(0, -1));
    const position = Number(path.at(-1));
    if (Array.isArray(items) && Number.isFinite(items[position])) items[position] = numberTextForm(written);
  }
}

/** A turn that calls tools need say nothing. Everything after this gate can count on a text. */
function fillContentOfCalls(pack: Record<string, unknown>): void {
  const turns = [pack.tasks].flat().flatMap((task) => valueAt(task, ['history']) ?? []);
  for (const turn of turns) if (isRecord(turn) && 'tool_calls' in turn) turn.content ??= '';
}

function withTaskId(finding: PackFinding, ids: readonly unknown[]): PackFinding {
  const [section, index] = finding.path;
  const id = section === 'tasks' && typeof index === 'number' ? ids[index] : undefined;
  return typeof id === 'string' && !finding.task_ids ? { ...finding, task_id: id } : finding;
}

function repeatedKeys({ repeatedKeys: repeats }: PackFile): PackFinding[] {
  return repeats.map(({ path, at }) => ({
    rule: 'schema/repeated-key',
    severity: 'error',
    message: `The field ${quote(path.at(-1))} appears twice in one object.`,
    advice: 'Only the last would count: keep one.',
    path,
    at,
  }));
}

function repeatedIds(ids: readonly unknown[]): PackFinding[] {
  return repeatedIndexes(ids).map((index) => ({
    rule: 'schema/repeated-id',
    severity: 'error',
    message: `Duplicate id: an earlier task is also called ${quote(ids[index])}.`,
    advice: 'Give each task an id of its own.',
    path: ['tasks', index, 'id'],
  }));
}

function calibrationTasks(pack: unknown, ids: readonly unknown[]): PackFinding[] {
  const path = ['meta', 'calibration', 'task_ids'];
  const named = valueAt(pack, path);
  if (!Array.isArray(named)) return [];
  const known = new Set(ids);
  const repeated = new Set(repeatedIndexes(named));
  return named.flatMap((id: unknown, index): PackFinding[] => {
    if (typeof id !== 'string' || (known.has(id) && !repeated.has(index))) return [];
    const message = `The calibration names task ${quote(id)}${known.has(id) ? ' twice' : ', which the pack does not have'}.`;
    return [{ rule: 'schema/calibration', severity: 'error', message, path: [...path, index] }];
  });
}

function missingSystem(system: unknown): PackFinding[] {
  if (system !== undefined && (typeof system !== 'string' || system.trim())) return [];
  return [
    {
      rule: 'schema/no-system',
      severity: 'warning',
      message: 'The pack has no "system", so it measures models outside any deployment.',
      advice: 'Add the system text that your real use would send.',
      path: ['system'],
    },
  ];
}
