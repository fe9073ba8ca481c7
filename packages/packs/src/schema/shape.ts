import { isRecord, quote } from '@swarph/base';
import type { PackFinding, JsonPath } from '../finding.ts';
import { type SchemaError, matchesSchema } from './compiled-schema.ts';
import { nearest } from './nearest.ts';

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  null: 'null',
  number: 'a finite number',
  object: 'an object',
  string: 'a string',
};

/** For fields whose shape is hard to guess from a message. */
const EXAMPLES = new Map<unknown, string>([
  ['tolerance', 'Write it as {"absolute": 0.5}, or as {"relative": 0.05} for 5%.'],
  ['scoring', 'Write it as {"partial_credit": true}.'],
  ['history', 'Write it as [{"role": "user", "content": "..."}, {"role": "assistant", "content": "..."}].'],
]);

/** Where the value departs from `schemas/pack.schema.json`, in words. */
export function shapeFindings(value: unknown): PackFinding[] {
  if (matchesSchema(value)) return [];
  // An `if` error only repeats the error of its `then`.
  const errors = (matchesSchema.errors ?? []).filter(({ keyword }) => keyword !== 'if');
  return errors.map((error): PackFinding => {
    const steps = error.instancePath.split('/').slice(1);
    const path = steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step));
    const message = `${nameOf(value, path)} ${complaint(error, valueAt(value, path))}.`;
    return { rule: ruleFor(error, path), severity: 'error', message, advice: EXAMPLES.get(path.at(-1)), path };
  });
}

export function valueAt(root: unknown, path: JsonPath): unknown {
  let value = root;
  for (const step of path) {
    value = typeof value === 'object' && value !== null ? (value as Record<string | number, unknown>)[step] : undefined;
  }
  return value;
}

function isInKey(path: JsonPath): boolean {
  return path[0] === 'tasks' && (path[2] === 'expected' || (path[2] === 'accept' && path.length > 3));
}

function ruleFor({ keyword }: SchemaError, path: JsonPath): PackFinding['rule'] {
  if (path[1] === 'calibration') return 'schema/calibration';
  if (keyword === 'required') return 'schema/missing-field';
  return isInKey(path) ? 'schema/expected' : 'schema/wrong-value';
}

function nameOf(root: unknown, path: JsonPath): string {
  const isInTask = path[0] === 'tasks' && path.length > 1;
  const steps = isInTask ? path.slice(2) : path;
  if (steps.length === 0) return isInTask ? 'The task' : 'The pack';
  const name = steps
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .slice(1);
  return isInKey(path) ? `"${name}" of ${taskNoun(String(valueAt(root, [...path.slice(0, 2), 'type'])))}` : `"${name}"`;
}

function taskNoun(type: string): string {
  return `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type} task`;
}

function complaint({ keyword, params }: SchemaError, found: unknown): string {
  const limit = String(params.limit);
  switch (keyword) {
    case 'required':
      return `has no "${String(params.missingProperty)}"`;
    case 'type': {
      const wanted = [params.type].flat().map((type) => TYPE_NAMES[String(type)]);
      return `must be ${wanted.join(' or ')}, not ${describe(found)}${hintFor(params.type, found)}`;
    }
    case 'enum': {
      const allowed = params.allowedValues as string[];
      const guess = typeof found === 'string' && nearest(found, allowed);
      return `must be one of ${allowed.join(', ')}, not ${describe(found)}${guess ? `; write "${guess}"` : ''}`;
    }
    case 'additionalProperties':
      return `has the unknown field ${quote(params.additionalProperty)}`;
    case 'const':
      return `is ${quote(found)}, and this swarph reads only ${quote(params.allowedValue)}; upgrade swarph`;
    case 'maxItems':
      return `may hold at most ${limit} items`;
    case 'exclusiveMinimum':
      return `must be greater than ${limit}, not ${quote(found)}`;
    case 'minimum':
      return `must be at least ${limit}, not ${quote(found)}`;
    case 'maximum':
      return `must be at most ${limit}, not ${quote(found)}`;
    default: // `pattern`, `minItems`, `minLength` and `minProperties`
      return 'must not be empty';
  }
}

function describe(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (isRecord(value)) return 'an object';
  return typeof value === 'string' ? `the string ${quote(value)}` : quote(value);
}

function hintFor(wanted: unknown, found: unknown): string {
  if (wanted === 'array' && (typeof found === 'string' || typeof found === 'number')) return '; put it in [ ]';
  if (wanted === 'number' && typeof found === 'string' && /^-?\d+(\.\d+)?$/.test(found)) return '; drop the quotes';
  if (wanted === 'string' && (typeof found === 'number' || typeof found === 'boolean')) return '; put it in quotes';
  return '';
}
