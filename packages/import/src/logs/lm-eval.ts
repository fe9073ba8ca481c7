// The `samples_*.jsonl` files that lm-evaluation-harness writes with --log_samples.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { hashOf, strings, z } from '@swarph/base';
import type { JsonValue } from '@swarph/engine';
import { parseList } from '../keys/answers.ts';
import { readBytes } from '../read/bytes.ts';
import { letterOf, textOf } from '../table.ts';
import { EMPTY_REPLY, type Log, MAX_LOG_MEGABYTES, type Sample, asScore, parsePart, readPrompt } from './sample.ts';

const FILE_NAME = /^samples_(.+)_(\d{4}-\d\d-\d\dT[\d.-]+)\.jsonl/;
const KNOWN_METRICS = ['acc', 'exact_match'];

const lineSchema = z.looseObject({
  doc_id: z.number(),
  doc: z.unknown(),
  target: z.unknown(),
  arguments: z.record(z.string(), z.object({ arg_0: z.unknown(), arg_1: z.optional(z.unknown()) })),
  resps: z.array(z.array(z.unknown())),
  filter: z.optional(z.string()),
  metrics: z.optional(strings),
});
type Line = z.output<typeof lineSchema>;
type Reading = Pick<Sample, 'chat' | 'answers' | 'letters' | 'reply' | 'isFollowed'>;

export function readLmEval(values: readonly unknown[], file: string): Log {
  const [, dataset = basename(file).replace(/\.jsonl?$/, ''), time] = FILE_NAME.exec(basename(file)) ?? [];
  const { model, isApi } = findModel(file, time);
  const all = values.map((value, index) => parsePart(lineSchema, value, `${file}:${index + 1}`));
  // Each filter scores the same replies, on lines of its own.
  const { filter = 'none', metrics = KNOWN_METRICS } = all[0]!;
  const lines = all.filter((line) => line.filter === all[0]!.filter);
  const logged = metrics.filter((name) => name in lines[0]!);
  const metric = logged.find((name) => KNOWN_METRICS.includes(name)) ?? logged[0] ?? '';
  const isByLikelihood = Array.isArray(lines[0]!.resps[0]?.[0]);
  const findKey = isByLikelihood ? chooseKeyReader(lines, metric) : undefined;
  const samples = lines.map((line): Sample => {
    const reading = findKey ? readChoice(line, findKey(line), metric) : readGeneration(line, metric);
    return {
      id: String(line.doc_id),
      question: hashOf(JSON.stringify(line.doc)),
      model,
      repeat: 0,
      ...reading,
      // A model that runs in the harness itself may really write nothing.
      outage: isApi && reading.reply === '' && !isByLikelihood ? EMPTY_REPLY : undefined,
      scorer: filter === 'none' ? metric : `${metric}, ${filter}`,
      score: asScore(line[metric]),
      verdict: asScore(line[metric]),
    };
  });
  const note = 'The harness compared the likelihoods of options, so each reply is the letter of the likeliest.';
  return { file, harness: 'lm-evaluation-harness', dataset, samples, notes: isByLikelihood ? [note] : [] };
}

/** The samples do not name their model. The results beside them do, and so does their folder. */
function findModel(file: string, time: string | undefined): { model: string; isApi: boolean } {
  const results = join(dirname(file), `results_${time}.json`);
  // Python writes NaN, which is no JSON, so the two fields are read from the text.
  const text = existsSync(results) ? readBytes(results, MAX_LOG_MEGABYTES).toString() : '';
  const field = (name: string): string | undefined => new RegExp(`"${name}": "([^"]+)"`).exec(text)?.[1];
  return {
    model: field('model_name') ?? basename(dirname(resolve(file))),
    isApi: /completions|chat|api/.test(field('model_source') ?? ''),
  };
}

/** With a chat template, the prompt is a list that holds the messages as JSON. */
function readSent(sent: unknown): Sample['chat'] {
  return readPrompt(Array.isArray(sent) && sent.length === 1 && typeof sent[0] === 'string' ? sent[0] : sent);
}

function readGeneration({ arguments: requests, resps, target }: Line, metric: string): Reading {
  const key = textOf(target as JsonValue).trim();
  const listed = parseList(key);
  return {
    chat: readSent(Object.values(requests)[0]?.arg_0),
    // Only a list of texts is a list of answers. `[2, 5]` may be an interval.
    answers: listed?.every((answer) => typeof answer === 'string') ? listed : key ? [key] : [],
    reply: textOf(resps[0]?.[0] as JsonValue),
    // Several replies are put to a vote, which we cannot repeat.
    isFollowed: /^(exact_match|math_verify|em)$/.test(metric) && resps[0]?.length === 1,
  };
}

const optionsOf = (line: Line): string[] =>
  Object.values(line.arguments).map(({ arg_1 }) => textOf(arg_1 as JsonValue).trim());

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
  return fitOf(byText) > fitOf(byPlace) ? byText : byPlace;
}

function readChoice(line: Line, key: number, metric: string): Reading {
  const options = optionsOf(line);
  const letters = options.map((_, index) => letterOf(index));
  const chat = readSent(Object.values(line.arguments)[0]?.arg_0);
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
