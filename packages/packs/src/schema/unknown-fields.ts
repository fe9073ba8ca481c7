import { isRecord, quote } from '@swarph/base';
import schema from '../../../../schemas/pack.schema.json' with { type: 'json' };
import type { PackFinding, JsonPath } from '../finding.ts';
import { nearest } from './nearest.ts';
import { valueAt } from './shape.ts';

const { meta, tasks } = schema.properties;
const PACK_FIELDS = Object.keys(schema.properties);
const PACK_META_FIELDS = Object.keys(meta.properties);
const CALIBRATION_FIELDS = Object.keys(meta.properties.calibration.properties);
const TASK_FIELDS = Object.keys(tasks.items.properties);
const TASK_META_FIELDS = Object.keys(tasks.items.properties.meta.properties);
const TOLERANCE_FIELDS = Object.keys(tasks.items.properties.tolerance.properties);
const SCORING_FIELDS = Object.keys(schema.definitions.scoring.properties);

/** What other harnesses call our fields. */
const OTHER_NAMES = new Map([
  ['answer', 'expected'],
  ['target', 'expected'],
  ['question', 'prompt'],
  ['input', 'prompt'],
  ['aliases', 'accept'],
  ['messages', 'history'],
  ['image_url', 'images'],
  ['abs', 'absolute'],
  ['rel', 'relative'],
  ['options', 'choices'],
  ['system_prompt', 'system'],
  ['name', 'theme'],
  ['metadata', 'meta'],
]);

/** A misspelt field is ignored, which would silently drop a weight or a system text. */
export function unknownFieldFindings(pack: unknown): PackFinding[] {
  if (!isRecord(pack)) return [];
  const packTasks: unknown[] = Array.isArray(pack.tasks) ? pack.tasks : [];
  const calibration = isRecord(pack.meta) ? pack.meta.calibration : undefined;
  return [
    ...strangers(pack, [], PACK_FIELDS, PACK_META_FIELDS),
    ...strangers(pack.scoring, ['scoring'], SCORING_FIELDS, []),
    ...slipsInMeta(pack.meta, ['meta'], PACK_META_FIELDS),
    ...strangers(calibration, ['meta', 'calibration'], CALIBRATION_FIELDS, []),
    ...packTasks.flatMap((task, index) => [
      ...strangers(task, ['tasks', index], TASK_FIELDS, TASK_META_FIELDS),
      ...strangers(valueAt(task, ['scoring']), ['tasks', index, 'scoring'], SCORING_FIELDS, []),
      ...strangers(valueAt(task, ['tolerance']), ['tasks', index, 'tolerance'], TOLERANCE_FIELDS, []),
      ...slipsInMeta(valueAt(task, ['meta']), ['tasks', index, 'meta'], TASK_META_FIELDS),
    ]),
  ];
}

function strangers(holder: unknown, path: JsonPath, known: string[], knownInMeta: string[]): PackFinding[] {
  return fieldsOutside(holder, known).map((field) => {
    const otherName = OTHER_NAMES.get(field.toLowerCase());
    const guess = known.find((name) => name === otherName) ?? nearest(field, known);
    const inMeta = nearest(field, knownInMeta);
    const inScoring = known.includes('scoring') ? nearest(field, SCORING_FIELDS) : undefined;
    return unknownField(path, field, guess ?? (inMeta && `meta.${inMeta}`) ?? (inScoring && `scoring.${inScoring}`));
  });
}

/** `meta` takes any field, so only one that is very close to ours is worth a word. */
function slipsInMeta(holder: unknown, path: JsonPath, known: string[]): PackFinding[] {
  return fieldsOutside(holder, known).flatMap((field) => {
    const guess = nearest(field, known, field.length > 8 ? 2 : 1);
    return guess ? [unknownField(path, field, guess)] : [];
  });
}

function fieldsOutside(holder: unknown, known: string[]): string[] {
  return isRecord(holder) ? Object.keys(holder).filter((field) => !known.includes(field)) : [];
}

function unknownField(path: JsonPath, field: string, guess: string | undefined): PackFinding {
  return {
    rule: 'schema/unknown-field',
    severity: 'warning',
    message: `The unknown field ${quote(field)} is ignored.${guess ? ` Did you mean "${guess}"?` : ''}`,
    advice: guess ? undefined : 'Remove it, or keep it under "meta".',
    path: [...path, field],
  };
}
