// The logs of Inspect, version 2 of their format: a `.eval` archive, or one JSON file.
import { MEGABYTE, SwarphError, hashOf, isRecord, messageOf, shorten, strings, z } from '@swarph/base';
import { type AsyncFlateStreamHandler, Unzip, UnzipInflate } from 'fflate';
import { Decompress } from 'fzstd';
import { letterOf } from '../table.ts';
import { EMPTY_REPLY, type Log, MAX_LOG_MEGABYTES, type Sample, asScore, parsePart, readPrompt } from './sample.ts';

const FOLLOWED_SCORERS = /^(inspect_ai\/)?(match|includes|exact|answer|pattern|choice|math)$/;
const GRADES: Record<string, number> = { c: 1, p: 0.5, i: 0, n: 0, yes: 1, no: 0, true: 1, false: 0 };
/** The reader recurses once for each entry that ends within a piece. */
const PIECE_BYTES = 65_536;

const message = z.looseObject({ role: z.string(), content: z.unknown(), source: z.nullish(z.string()) });
const usageSchema = z.object({
  input_tokens: z.number(),
  input_tokens_cache_read: z.nullish(z.number()),
  input_tokens_cache_write: z.nullish(z.number()),
  output_tokens: z.number(),
  total_cost: z.nullish(z.number()),
});
const headerSchema = z.object({
  status: z.optional(z.string()),
  eval: z.object({ task: z.string(), model: z.string() }),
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
  attachments: z.optional(z.record(z.string(), z.string())),
  model_usage: z.nullish(z.record(z.string(), usageSchema)),
});

/** A sample does not name its model, and may have called others too, such as a grader. */
interface ReadSample {
  sample: Omit<Sample, 'model'>;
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
      if (name.startsWith('samples/')) samples.set(name, readSample(JSON.parse(text), `${file}, ${name}`));
      else headers.set(name, JSON.parse(text));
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
    eval: { task, model },
  } = parsePart(headerSchema, header, file);
  const notes = status === 'success' ? [] : [`${file}: the run did not finish (its status is ${status}).`];
  const samples = read.map(({ sample, findUsage }): Sample => {
    const usage = findUsage(model);
    const tokens_in =
      usage && usage.input_tokens + (usage.input_tokens_cache_read ?? 0) + (usage.input_tokens_cache_write ?? 0);
    return { ...sample, model, tokens_in, tokens_out: usage?.output_tokens, cost_usd: usage?.total_cost };
  });
  return { file, harness: 'Inspect', dataset: task, notes, samples, isUnfinished: status !== 'success' };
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
  const [scorer = '', score] = Object.entries(scores ?? {})[0] ?? [];
  const targets = [target].flat().filter(Boolean);
  const letters = choices?.map((_, index) => letterOf(index));
  const isLettered = letters !== undefined && targets.every((letter) => letters.includes(letter));
  const fault = error?.message ?? output.error;
  const asked = typeof input === 'string' ? attached(input) : input.map(({ content }) => textOf(content));
  const figure = asScore(typeof score?.value === 'string' ? (GRADES[score.value.toLowerCase()] ?? Number.parseFloat(score.value)) : score?.value);
  const sample = {
    id: String(id),
    question: hashOf(JSON.stringify([asked, choices?.toSorted()])),
    repeat: epoch - 1,
    chat: readPrompt(sent.length > 0 ? sent.map((each) => ({ ...each, content: contentOf(each.content) })) : input),
    // Several letters must all be chosen, and of several texts any will do.
    answers: isLettered && targets.length > 1 ? [targets] : targets,
    letters: isLettered ? letters : undefined,
    reply,
    // The cause stands after the request that Inspect quotes.
    outage: fault
      ? shorten(fault.split(/\n|\\n/).findLast(Boolean) ?? fault, 200)
      : reply === '' && !output.usage?.output_tokens
        ? EMPTY_REPLY
        : undefined,
    scorer,
    isFollowed: FOLLOWED_SCORERS.test(scorer),
    score: figure,
    verdict: figure,
    truncated: choice?.stop_reason === 'max_tokens',
    latency_s: output.time,
  };
  // The output has the usage of the last call alone.
  const { usage } = output;
  return { sample, findUsage: (model) => usageByModel?.[model] ?? usage };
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
