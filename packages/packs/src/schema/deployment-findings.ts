// Faults in checks, tools, schemas and earlier calls that would stop a run, or make its result mean nothing.
import { isRecord, quote } from '@swarph/base';
import {
  type Check,
  type HistoryTurn,
  type JsonObject,
  type Task,
  type Tool,
  checksOf,
  findSchemaFault,
  patternOf,
  toolCallsOf,
} from '@swarph/engine';
import type { JsonPath, PackFinding } from '../finding.ts';
import type { IndexedTask } from '../structure/read-tasks.ts';
import { repeatedIndexes } from './repeated-indexes.ts';

/** Each kind of check, with the fields that it may have besides `name` and `not`. */
const CHECK_KINDS: Record<string, string[]> = {
  contains: ['ignore_case'],
  equals: ['ignore_case'],
  regex: ['ignore_case', 'flags', 'min', 'max'],
  words: [],
  json: ['allow_fence'],
  rubric: [],
  unchecked: [],
  any_of: [],
};

/** What tasks take from the pack is reported once, where it is written. */
export function deploymentFindings(pack: Record<string, unknown>, tasks: readonly IndexedTask[]): PackFinding[] {
  const ofPack = (field: 'tools' | 'response_schema'): Task | undefined =>
    tasks.find(([, task]) => task[field] === pack[field])?.[1];
  return [
    ...toolFindings(ofPack('tools')?.tools, ['tools']),
    ...schemaFindings(ofPack('response_schema')?.response_schema, ['response_schema']),
    ...tasks.flatMap(([index, task]) => {
      const at = (field: string): JsonPath => ['tasks', index, field];
      const { tools, response_schema: schema, history = [] } = task;
      return [
        ...(tools === pack.tools ? [] : toolFindings(tools, at('tools'))),
        ...(schema === pack.response_schema ? [] : schemaFindings(schema, at('response_schema'))),
        ...historyFindings(history, at('history')),
        ...checksOf(task).flatMap((check, place) => checkFindings(check, [...at('expected'), place])),
      ];
    }),
  ];
}

function error(path: JsonPath, message: string, advice?: string): PackFinding[] {
  const rule = path[2] === 'expected' ? 'schema/expected' : 'schema/wrong-value';
  return [{ rule, severity: 'error', message, advice, path }];
}

function schemaFindings(schema: JsonObject | undefined, path: JsonPath): PackFinding[] {
  const fault = isRecord(schema) ? findSchemaFault(schema) : undefined;
  return fault === undefined ? [] : error(path, `The JSON Schema cannot be used: ${fault}.`);
}

function toolFindings(tools: readonly Tool[] | undefined, path: JsonPath): PackFinding[] {
  if (!tools) return [];
  return [
    ...repeatedIndexes(tools.map(({ name }) => name)).flatMap((place) =>
      error([...path, place, 'name'], `Two tools are called ${quote(tools[place]!.name)}.`, 'Rename or remove one.'),
    ),
    ...tools.flatMap(({ parameters }, place) => schemaFindings(parameters, [...path, place, 'parameters'])),
  ];
}

/** Providers refuse a call that is not followed at once by its result. */
function historyFindings(history: readonly HistoryTurn[], path: JsonPath): PackFinding[] {
  const advice = 'Follow each call with a turn {"role": "tool", "name": "...", "content": "..."}.';
  let open: string[] = [];
  for (const [place, turn] of history.entries()) {
    if (turn.role !== 'tool') {
      if (open.length > 0) break;
      open = toolCallsOf(turn).map(({ name }) => name);
    } else if (open.includes(turn.name)) open.splice(open.indexOf(turn.name), 1);
    else return error([...path, place], `This result of ${quote(turn.name)} follows no call to that tool.`, advice);
  }
  return open.length > 0 ? error(path, `The call to ${quote(open[0])} in "history" has no result.`, advice) : [];
}

function checkFindings(check: Check, path: JsonPath): PackFinding[] {
  const [kind, second] = Object.keys(CHECK_KINDS).filter((name) => name in check);
  if (kind === undefined) return error(path, `A check needs one of ${Object.keys(CHECK_KINDS).join(', ')}.`);
  if (second) return error(path, `This check has both "${kind}" and "${second}".`, 'Make it two checks.');
  const stray = Object.keys(check).find((name) => ![kind, 'name', 'not', ...CHECK_KINDS[kind]!].includes(name));
  if (stray) return error([...path, stray], `"${stray}" has no effect on a "${kind}" check.`, 'Remove it.');

  if ('any_of' in check) return check.any_of.flatMap((each, place) => checkFindings(each, [...path, 'any_of', place]));
  if ('json' in check && check.json !== true) {
    if (isRecord(check.json)) return schemaFindings(check.json, [...path, 'json']);
    return error([...path, 'json'], '"json" must be true or a schema.', 'To forbid JSON, add "not": true.');
  }
  try {
    if ('regex' in check) patternOf(check);
    return [];
  } catch (fault) {
    const advice = 'Write it as JavaScript does. For (?i), set "ignore_case": true.';
    return error([...path, 'regex'], `${(fault as Error).message}.`, advice);
  }
}
