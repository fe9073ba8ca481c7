import { type JsonLine, SwarphError, isRecord, quote, readJsonLines } from '@swarph/base';
import { OutputFault, readToolCalls } from '@swarph/models';
import { type Reply, findFault, parseLedgerRecord } from './record.ts';

export const MAX_REPEATS = 1000;
const OTHER_NAMES_FOR_CALLS = ['toolCalls', 'tool_call', 'function_call'];

export interface ReplyLine {
  line: number;
  reply: Reply;
  /** Why the line holds nothing that can be scored, if that is so. */
  fault: string | undefined;
  promptHash: string | undefined;
  /** Written by swarph, where a later line supersedes an earlier one. */
  isFromLedger: boolean;
}

export function nameReplies(source: string | readonly unknown[]): string {
  return typeof source === 'string' ? source : 'the replies';
}

/** Reads a replies file, a ledger or their lines as objects, a line at a time. Only a ledger may hold torn lines. */
export function* readReplies(
  source: string | readonly unknown[],
  onTornLine: (line: number) => void,
): Generator<ReplyLine> {
  const path = nameReplies(source);
  const entries: Iterable<JsonLine> =
    typeof source === 'string' ? readJsonLines(source) : source.map((value, index) => ({ line: index + 1, value }));
  let isLedger = false;
  for (const entry of entries) {
    if (entry.fault !== undefined) {
      if (!isLedger && !entry.start.startsWith('{"version":')) throw new SwarphError(entry.fault);
      onTornLine(entry.line);
      continue;
    }
    const where = `${path}:${entry.line}`;
    const record = parseLedgerRecord(entry.value, where);
    const isFromLedger = record !== undefined;
    isLedger ||= isFromLedger;
    if (record)
      yield { line: entry.line, isFromLedger, reply: record, promptHash: record.prompt_hash, fault: findFault(record) };
    else yield { line: entry.line, isFromLedger, ...parseLine(entry.value, where) };
  }
}

function parseLine(value: unknown, where: string): Pick<ReplyLine, 'reply' | 'promptHash' | 'fault'> {
  const refuse = (fault: string): never => {
    throw new SwarphError(`${where}: ${fault}. A line looks like {"model": "m", "task_id": "t1", "reply": "..."}.`);
  };
  if (!isRecord(value)) return refuse('the line is not a JSON object');

  const name = (field: string): string => {
    const found = value[field];
    if (typeof found === 'number' || (typeof found === 'string' && found !== '')) return String(found);
    return refuse(found === undefined ? `"${field}" is missing` : `"${field}" must be a name, not ${quote(found)}`);
  };
  const amount = (field: string): number | null => {
    const found = value[field] ?? null;
    if (found === null || (typeof found === 'number' && found >= 0 && Number.isFinite(found))) return found;
    return refuse(`"${field}" must be a number of 0 or more, not ${quote(found)}`);
  };
  const optionalText = (field: string): string | undefined =>
    typeof value[field] === 'string' ? value[field] : undefined;

  const names = { model: name('model'), task_id: name('task_id') };
  const calls = readCalls(value, refuse);
  // APIs give no text, or null, with a reply that only calls tools.
  const reply = calls?.length ? (value.reply ?? '') : value.reply;
  if (reply !== null && typeof reply !== 'string') {
    return refuse(reply === undefined ? '"reply" is missing' : `"reply" must be the model's text, not ${quote(reply)}`);
  }
  const repeat = amount('repeat') ?? 0;
  if (!Number.isInteger(repeat) || repeat >= MAX_REPEATS)
    refuse(`"repeat" must be a whole number below ${MAX_REPEATS}`);
  return {
    promptHash: optionalText('prompt_hash'),
    fault: reply === null ? 'the reply is null.' : undefined,
    reply: {
      ...names,
      repeat,
      reply: reply ?? '',
      tool_calls: calls,
      truncated: value.truncated === true,
      tokens_in: amount('tokens_in'),
      tokens_thought: amount('tokens_thought'),
      tokens_out: amount('tokens_out'),
      estimated: value.estimated === true,
      cost_usd: amount('cost_usd'),
      latency_s: amount('latency_s'),
      model_id: optionalText('model_id'),
      backend: optionalText('backend'),
      settings: isRecord(value.settings) ? value.settings : undefined,
    },
  };
}

/** Calls that were passed over would be scored as missing, or pass where no call is right. */
function readCalls(line: Record<string, unknown>, refuse: (fault: string) => never): Reply['tool_calls'] {
  const holdsCalls = (field: string): boolean => {
    const found = line[field];
    return typeof found === 'string' ? /^\s*\[?\s*\{/.test(found) : typeof found === 'object' && found !== null;
  };
  // A log may have a count or a note under that name.
  if (!holdsCalls('tool_calls')) {
    const misnamed = OTHER_NAMES_FOR_CALLS.find(holdsCalls);
    return misnamed === undefined ? undefined : refuse(`give the calls in "${misnamed}" as a list under "tool_calls"`);
  }
  try {
    return readToolCalls(line.tool_calls).map(({ name, input }) => ({ name, arguments: input }));
  } catch (error) {
    if (!(error instanceof OutputFault)) throw error;
    return refuse(`"tool_calls" must be a list of {"name", "arguments"}, not ${quote(line.tool_calls)}`);
  }
}
