// The logs of Inspect, version 2 of their format: a `.eval` archive, or one JSON file.
import { MEGABYTE, SwarphError, hashOf, isRecord, messageOf, shorten, strings, z } from '@swarph/base';
import { type AsyncFlateStreamHandler, Unzip, UnzipInflate } from 'fflate';
import { Decompress } from 'fzstd';
import { letterOf } from '../table.ts';
import { chooseScore, readScores, readStatedFigures, resultsSchema } from './inspect-scores.ts';
import { parsePythonJson } from './python-json.ts';
import {
  EMPTY_REPLY,
  type Log,
  MAX_LOG_MEGABYTES,
  type Sample,
  describeRefusal,
  parsePart,
  readPrompt,
} from './sample.ts';

const FOLLOWED_SCORERS = /^(inspect_ai\/)?(match|includes|exact|answer|pattern|choice|math)$/;
/** The reader recurses once for each entry that ends within a piece. */
const PIECE_BYTES = 65_536;

const message = z.looseObject({
  // R's vitals writes none for a tool's result.
  role: z._default(z.string(), 'tool'),
  content: z.unknown(),
  source: z.nullish(z.string()),
});
const usageSchema = z.object({
  input_tokens: z.number(),
  input_tokens_cache_read: z.nullish(z.number()),
  input_tokens_cache_write: z.nullish(z.number()),
  output_tokens: z.number(),
  total_cost: z.nullish(z.number()),
});
const headerSchema = z.object({
  status: z.optional(z.string()),
  eval: z.object({
    task: z.string(),
    model: z.string(),
    dataset: z.nullish(z.object({ samples: z.nullish(z.number()), sample_ids: z.nullish(z.array(z.unknown())) })),
  }),
  results: z.nullish(resultsSchema),
});
const sampleSchema = z.object({
  id: z.union([z.string(), z.number()]),
  epoch: z.int().check(z.positive()),
  input: z.union([z.string(), z.array(message)]),
  choices: z.nullish(strings),
  target: z.union([z.string(), strings]),
  messages: z.array(message),
  output: z.object({
    choices: z.array(z.object({ message, stop_reason: z.nullish(z.string()) })),
    usage: z.nullish(usageSchema),
    time: z.nullish(z.number()),
    error: z.nullish(z.string()),
  }),
  scores: z.nullish(z.record(z.string(), z.object({ value: z.unknown() }))),
  error: z.nullish(z.object({ message: z.string() })),
  invalidation: z.nullish(z.object({ reason: z.nullish(z.string()) })),
  attachments: z.optional(z.record(z.string(), z.string())),
  model_usage: z.nullish(z.record(z.string(), usageSchema)),
});

/** A sample does not name its model, and may have called others too, such as a grader. */
interface ReadSample {
  sample: Omit<Sample, 'model' | 'scorer' | 'isFollowed' | 'score' | 'verdict'>;
  scorers: string[];
  isInvalidated: boolean;
  findUsage: (model: string) => z.output<typeof usageSchema> | null | undefined;
}

export function readInspectJson(log: Record<string, unknown>, file: string): Log {
  const samples = Array.isArray(log.samples) ? log.samples : [];
  return toLog(
    file,
    log,
    samples.map((sample, index) => readSample(sample, `${file}, sample ${index + 1}`)),
  );
}

export function readInspectArchive(bytes: Uint8Array, file: string): Log {
  const headers = new Map<string, unknown>();
  // A sample that was tried again is in the archive twice, and the later one counts.
  const samples = new Map<string, ReadSample>();
  try {
    readEntries(bytes, /^(samples\/.*|header|_journal\/start)\.json$/, (name, text) => {
      if (name.startsWith('samples/')) samples.set(name, readSample(parsePythonJson(text), `${file}, ${name}`));
      else headers.set(name, parsePythonJson(text));
    });
  } catch (cause) {
    if (cause instanceof SwarphError) throw cause;
    throw new SwarphError(`${file}: cannot unpack it (${messageOf(cause)}). Try \`inspect log convert --to json\`.`, {
      cause,
    });
  }
  return toLog(file, headers.get('header.json') ?? headers.get('_journal/start.json'), [...samples.values()]);
}

function toLog(file: string, header: unknown, read: ReadSample[]): Log {
  const {
    status = 'started',
    eval: { task, model, dataset },
    results,
  } = parsePart(headerSchema, header, file);
  const stated = results?.scores ?? [];
  const names = new Set(read.flatMap(({ sample }) => Object.keys(sample.parts ?? {})));
  const scorer = chooseScore(stated, names) ?? read.flatMap(({ scorers }) => scorers)[0] ?? '';
  const samples = read.map(({ sample, isInvalidated, findUsage }): Sample => {
    const usage = findUsage(model);
    const tokens_in =
      usage && usage.input_tokens + (usage.input_tokens_cache_read ?? 0) + (usage.input_tokens_cache_write ?? 0);
    const score = sample.parts?.[scorer] ?? null;
    return {
      ...sample,
      model,
      scorer,
      // A run with --no-score has only its targets to go by.
      isFollowed: scorer === '' || FOLLOWED_SCORERS.test(scorer),
      score,
      verdict: isInvalidated ? null : score,
      tokens_in,
      tokens_out: usage?.output_tokens,
      cost_usd: usage?.total_cost,
    };
  });
  return {
    file,
    harness: 'Inspect',
    dataset: task,
    notes: [],
    samples,
    isUnfinished: status !== 'success' || samples.length < (results?.completed_samples ?? 0),
    tasksPlanned: dataset?.sample_ids?.length ?? dataset?.samples ?? undefined,
    ...readStatedFigures(stated, scorer),
  };
}

function readSample(value: unknown, where: string): ReadSample {
  const {
    id,
    epoch,
    input,
    choices,
    target,
    messages,
    output,
    scores,
    error,
    invalidation,
    attachments = {},
    model_usage: usageByModel,
  } = parsePart(sampleSchema, value, where);
  const attached = (text: string): string =>
    text.replace(/^attachment:\/\/(\w+)$/, (whole, name: string) => attachments[name] ?? whole);
  const contentOf = (content: unknown): unknown => {
    if (Array.isArray(content)) return content.map(contentOf);
    if (isRecord(content) && typeof content.text === 'string') return { ...content, text: attached(content.text) };
    return typeof content === 'string' ? attached(content) : content;
  };
  const textOf = (content: unknown): string =>
    [contentOf(content)]
      .flat()
      .map((part) => (isRecord(part) ? part.text : part))
      .filter((text) => typeof text === 'string')
      .join('\n');

  const firstReply = messages.findIndex(({ source }) => source === 'generate');
  const sent = messages.slice(
    0,
    firstReply >= 0 ? firstReply : messages.findLastIndex(({ role }) => role === 'user') + 1,
  );
  const [choice] = output.choices;
  const reply = textOf(choice?.message.content);
  const targets = [target].flat().filter(Boolean);
  const letters = choices?.map((_, index) => letterOf(index));
  const isLettered = letters !== undefined && targets.every((letter) => letters.includes(letter));
  const fault = error?.message ?? output.error;
  const asked = typeof input === 'string' ? attached(input) : input.map(({ content }) => textOf(content));
  // An agent's last message may be empty after much work, and a solver need not call the model at all.
  const hasWorked = messages.some(
    ({ source, content, tool_calls: calls }) => source === 'generate' && (textOf(content) !== '' || Boolean(calls)),
  );
  const isEmpty = choice !== undefined && reply === '' && !output.usage?.output_tokens && !hasWorked;

  function findOutage(): string | undefined {
    if (invalidation) return shorten(`the sample was invalidated (${invalidation.reason ?? 'no reason given'})`, 200);
    // The cause comes after the request that Inspect quotes.
    if (fault) return shorten(fault.split(/\n|\\n/).findLast((line) => /\w/.test(line)) ?? fault, 200);
    return describeRefusal(choice?.stop_reason) ?? (isEmpty ? EMPTY_REPLY : undefined);
  }

  const sample = {
    id: String(id),
    question: hashOf(JSON.stringify([asked, choices?.toSorted()])),
    repeat: epoch - 1,
    chat: readPrompt(sent.length > 0 ? sent.map((each) => ({ ...each, content: contentOf(each.content) })) : input),
    // Several letters must all be chosen, and of several texts any will do.
    answers: isLettered && targets.length > 1 ? [targets] : targets,
    letters: isLettered ? letters : undefined,
    reply,
    outage: findOutage(),
    parts: readScores(scores ?? {}),
    truncated: choice?.stop_reason === 'max_tokens',
    latency_s: output.time,
  };
  // The output has the usage of the last call alone.
  const { usage } = output;
  return {
    sample,
    scorers: Object.keys(scores ?? {}),
    isInvalidated: Boolean(invalidation),
    findUsage: (model) => usageByModel?.[model] ?? usage,
  };
}

/** Inspect packs with Zstandard, which is method 93 of the zip format. Older logs use Deflate. */
class UnzipZstandard {
  static readonly compression = 93;
  ondata!: AsyncFlateStreamHandler;
  private readonly stream = new Decompress((data, isLast = false) =>
    this.ondata(null, data as Uint8Array<ArrayBuffer>, isLast),
  );

  push(chunk: Uint8Array, isLast: boolean): void {
    this.stream.push(chunk, isLast);
  }
}

/** One entry at a time, since most of a log is events that are not needed. */
function readEntries(bytes: Uint8Array, wanted: RegExp, onEntry: (name: string, text: string) => void): void {
  const archive = new Unzip((entry) => {
    let parts: Uint8Array[] = [];
    let size = 0;
    entry.ondata = (error, part, isLast) => {
      if (error) throw error;
      size += part.length;
      if (size > MAX_LOG_MEGABYTES * MEGABYTE) throw new Error(`${entry.name} is over ${MAX_LOG_MEGABYTES} MB`);
      if (wanted.test(entry.name)) parts.push(part.slice());
      if (!isLast || parts.length === 0) return;
      onEntry(entry.name, Buffer.concat(parts).toString());
      parts = [];
    };
    entry.start();
  });
  archive.register(UnzipInflate);
  archive.register(UnzipZstandard);
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    archive.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
}
