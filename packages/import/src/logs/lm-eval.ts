// The `samples_*.jsonl` files that lm-evaluation-harness writes with --log_samples.
import { basename, dirname, join, resolve } from 'node:path';
import { groupBy, hashOf, strings, z } from '@swarph/base';
import type { JsonValue } from '@swarph/engine';
import { parseList } from '../keys/answers.ts';
import { letterOf, textOf } from '../table.ts';
import { findGroup, readResults, statedFiguresOf } from './lm-eval-results.ts';
import { EMPTY_REPLY, type Log, type Sample, asScore, parsePart, readPrompt } from './sample.ts';

const FILE_NAME = /^samples_(.+)_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl?/;
const KNOWN_METRICS = ['acc', 'exact_match'];
/** These compare the target with an option that need not be the likeliest. */
const OTHER_CHOICE_METRICS = ['acc_norm', 'acc_bytes', 'acc_mutual_info'];

/** Each request is a prompt, then an option or the settings. Older versions wrote them as lists. */
const lineSchema = z.looseObject({
  doc_id: z.number(),
  doc: z.unknown(),
  target: z.unknown(),
  arguments: z.union([
    z.pipe(
      z.record(z.string(), z.object({ arg_0: z.unknown(), arg_1: z.optional(z.unknown()) })),
      z.transform((requests) => Object.values(requests).map(({ arg_0, arg_1 }) => [arg_0, arg_1])),
    ),
    z.array(z.array(z.unknown())),
  ]),
  resps: z.array(z.array(z.unknown())),
  filter: z.optional(z.string()),
  metrics: z.optional(strings),
});
type Line = z.output<typeof lineSchema>;
type Reading = Pick<Sample, 'chat' | 'answers' | 'letters' | 'reply' | 'isFollowed'>;

export function readLmEval(values: readonly unknown[], file: string): Log {
  const [, dataset = basename(file).replace(/\.jsonl?$/, ''), time] = FILE_NAME.exec(basename(file)) ?? [];
  const results = readResults(join(dirname(file), `results_${time}.json`));
  // The samples do not name their model. The results do, and so does their folder.
  const model = results.model_name || basename(dirname(resolve(file)));
  const isApi = /completions|chat|api/.test(results.model_source ?? '');
  const all = values.map((value, index) => parsePart(lineSchema, value, `${file}:${index + 1}`));
  // Each filter scores the same replies, on lines of its own.
  const lines = [...groupBy(all, ({ doc_id }) => doc_id).values()].map(([first]) => withoutUnconditional(first!));
  const { filter } = lines[0]!;
  const metrics = [...new Set(lines.flatMap(metricsOf))];
  const numeric = metrics.filter((name) => lines.some((line) => asScore(line[name]) !== null));
  const metric = numeric.find((name) => KNOWN_METRICS.includes(name)) ?? numeric[0] ?? metrics[0] ?? '';
  const isCredit = results.higher_is_better?.[dataset]?.[metric] !== false;
  const isByLikelihood = Array.isArray(lines[0]!.resps[0]?.[0]);
  const findKey = isByLikelihood ? chooseKeyReader(lines, metric) : undefined;
  const samples = lines.map((line): Sample => {
    const reading = findKey ? readChoice(line, findKey(line), metric) : readGeneration(line, metric);
    const score = asScore(line[metric]);
    return {
      id: String(line.doc_id),
      question: hashOf(JSON.stringify(line.doc)),
      model,
      repeat: 0,
      ...reading,
      // A model that runs in the harness itself may really write nothing.
      outage: isApi && reading.reply === '' && !isByLikelihood ? EMPTY_REPLY : undefined,
      scorer: !filter || filter === 'none' ? metric : `${metric}, ${filter}`,
      score,
      verdict: isCredit ? score : null,
      // The results state each metric, as the harness sums it up.
      parts: results.results?.[dataset] ? undefined : partsOf(line, numeric),
    };
  });
  const tasksPlanned = results['n-samples']?.[dataset]?.effective;
  const note = 'The harness compared the likelihoods of options, so each reply is the letter of the likeliest.';
  return {
    file,
    harness: 'lm-evaluation-harness',
    dataset,
    samples,
    notes: isByLikelihood ? [note] : [],
    runName: time,
    tasksPlanned,
    isUnfinished: lines.length < (tasksPlanned ?? 0),
    group: findGroup(results, dataset, metric, filter),
    ...statedFiguresOf(results, dataset, metric, filter),
  };
}

/** Older lines do not list their metrics, which are then the fields that hold nothing else. */
function metricsOf(line: Line): string[] {
  const isMetric = (name: string): boolean => !(name in lineSchema.shape) && !/^filtered_resps$|_hash$/.test(name);
  return line.metrics ?? Object.keys(line).filter(isMetric);
}

function partsOf(line: Line, metrics: readonly string[]): Record<string, number> {
  return Object.fromEntries(
    metrics.filter((name) => asScore(line[name]) !== null).map((name) => [name, Number(line[name])]),
  );
}

/** For `acc_mutual_info`, the harness asks for each option a second time, with no prompt. */
function withoutUnconditional(line: Line): Line {
  const half = line.arguments.length / 2;
  if (!('acc_mutual_info' in line) || !line.arguments.slice(half).every(([prompt]) => prompt === '')) return line;
  return { ...line, arguments: line.arguments.slice(0, half), resps: line.resps.slice(0, half) };
}

/** With a chat template, the prompt is a list that holds the messages as JSON. */
function readSent(sent: unknown): Sample['chat'] {
  return readPrompt(Array.isArray(sent) && sent.length === 1 && typeof sent[0] === 'string' ? sent[0] : sent);
}

function readGeneration({ arguments: requests, resps, target }: Line, metric: string): Reading {
  const key = textOf(target as JsonValue).trim();
  const listed = parseList(key);
  return {
    chat: readSent(requests[0]?.[0]),
    // Only a list of texts is a list of answers. `[2, 5]` may be an interval.
    answers: listed?.every((answer) => typeof answer === 'string') ? listed : key ? [key] : [],
    reply: textOf(resps[0]?.[0] as JsonValue),
    // Several replies are put to a vote, which we cannot repeat.
    isFollowed: /^(exact_match|math_verify|em)$/.test(metric) && resps[0]?.length === 1,
  };
}

const optionsOf = (line: Line): string[] => line.arguments.map(([, option]) => textOf(option as JsonValue).trim());

function likeliestOf({ resps }: Line): number {
  const likelihoods = resps.map(([first]) => Number([first].flat()[0]));
  return likelihoods.indexOf(Math.max(...likelihoods));
}

/** A target is an option's place or its text, and the file writes both as text. The harness's verdicts tell which. */
function chooseKeyReader(lines: readonly Line[], metric: string): (line: Line) => number {
  const targetOf = ({ target }: Line): string => textOf(target as JsonValue).trim();
  const byPlace = (line: Line): number =>
    /^\d+$/.test(targetOf(line)) && Number(targetOf(line)) < line.resps.length ? Number(targetOf(line)) : -1;
  const byText = (line: Line): number => optionsOf(line).indexOf(targetOf(line));
  const fitOf = (findKey: (line: Line) => number): number =>
    lines.filter((line) => findKey(line) >= 0 && (findKey(line) === likeliestOf(line)) === (line[metric] === 1)).length;
  const findKey = fitOf(byText) > fitOf(byPlace) ? byText : byPlace;
  // A task may score in its own way, and leave a dummy target, as truthfulqa_mc2 does. The key must explain the scores.
  const isKey =
    metric === 'acc'
      ? fitOf(findKey) === lines.filter((line) => findKey(line) >= 0).length
      : OTHER_CHOICE_METRICS.includes(metric);
  return isKey && lines.every((line) => line[metric] === 0 || line[metric] === 1) ? findKey : () => -1;
}

function readChoice(line: Line, key: number, metric: string): Reading {
  const options = optionsOf(line);
  const letters = options.map((_, index) => letterOf(index));
  const chat = readSent(line.arguments[0]?.[0]);
  const areListed = options.every((option, index) => option.replace(/[().]/g, '') === letters[index]);
  const list = options.map((option, index) => `${letters[index]}. ${option}`).join('\n');
  // Where every option is the same text, it is their contexts that differ.
  const hasKey = key >= 0 && new Set(options).size > 1;
  return {
    chat:
      chat && hasKey && !areListed
        ? { ...chat, prompt: `${chat.prompt.replace(/\s*Answer:\s*$/, '')}\n${list}` }
        : chat,
    answers: hasKey ? [letters[key]!] : [],
    letters,
    reply: letters[likeliestOf(line)] ?? '',
    isFollowed: metric === 'acc',
  };
}
