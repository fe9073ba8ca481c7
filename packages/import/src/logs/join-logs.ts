// Makes one pack, with every model's samples, of the logs of one dataset.
import { basename } from 'node:path';
import { counted, groupBy, listSome } from '@swarph/base';
import type { Pack, Task } from '@swarph/engine';
import { toTask } from '../build-pack.ts';
import { type Chat, shareSystem } from '../chat.ts';
import { Diagnostics } from '../diagnostics.ts';
import type { Draft } from '../drafts.ts';
import { extractKeys } from '../keys/extract.ts';
import { inferTypes } from '../keys/infer-types.ts';
import { createNumberReader } from '../keys/numbers.ts';
import { textOf, toCell } from '../table.ts';
import type { Log, LoggedRun, Sample } from './sample.ts';

export interface LoggedDataset {
  harnesses: string[];
  files: string[];
  /** A task with no key has a remark in its place, and is among `keyless`. */
  pack: Pack;
  keyless: Set<string>;
  /** Each `id` is that of a task, and each `model` is a label of its own. */
  samples: Sample[];
  /** By label. */
  runs: Map<string, LoggedRun>;
  notes: string[];
  /** The names of the datasets that this one pools. */
  subtasks?: string[];
}

export function joinLogs(logs: readonly Log[]): LoggedDataset[] {
  return [...groupBy(logs, ({ dataset }) => dataset)].flatMap(([name, named]) =>
    splitByQuestions(dropSuperseded(named)).map((own, index) =>
      joinDataset(index === 0 ? name : `${name} (${basename(own[0]!.file)})`, dropOtherScales(own)),
    ),
  );
}

/** A run that crashed and was tried again leaves two logs, of which the finished one has it all. */
function dropSuperseded(logs: readonly Log[]): Log[] {
  const callOf = ({ model, question }: Sample): string => `${model} ${question}`;
  const finished = new Set(logs.flatMap(({ isUnfinished, samples }) => (isUnfinished ? [] : samples.map(callOf))));
  return logs.filter(
    ({ isUnfinished, samples }) => !isUnfinished || !samples.every((sample) => finished.has(callOf(sample))),
  );
}

/** Logs that give the same ids to other questions are of two datasets, whatever they are called. */
function splitByQuestions(logs: readonly Log[]): Log[][] {
  const datasets: { logs: Log[]; ids: Set<string>; questions: Set<string> }[] = [];
  for (const log of logs) {
    let dataset =
      datasets.find(({ questions }) => log.samples.some(({ question }) => questions.has(question))) ??
      datasets.find(
        ({ logs: [first], ids }) => first!.harness === log.harness && !log.samples.some(({ id }) => ids.has(id)),
      );
    if (!dataset) datasets.push((dataset = { logs: [], ids: new Set(), questions: new Set() }));
    dataset.logs.push(log);
    for (const { id, question } of log.samples) {
      dataset.ids.add(id);
      dataset.questions.add(question);
    }
  }
  return datasets.map((dataset) => dataset.logs);
}

/** On a scale of 1 to 5, a score of 1 is the worst. So one score outside 0 to 1 makes none of that scorer's a verdict. */
function dropOtherScales(logs: readonly Log[]): Log[] {
  const isOutside = ({ verdict }: Sample): boolean => verdict !== null && (verdict < 0 || verdict > 1);
  const scorers = new Set(logs.flatMap(({ samples }) => samples.filter(isOutside).map(({ scorer }) => scorer)));
  return logs.map((log) => ({
    ...log,
    samples: log.samples.map((sample) => (scorers.has(sample.scorer) ? { ...sample, verdict: null } : sample)),
  }));
}

function joinDataset(theme: string, logs: readonly Log[]): LoggedDataset {
  const { samples, originals, runs } = matchSamples(logs);
  const firstSamples = [...originals.values()];
  const { system, chats } = shareSystem(
    firstSamples.map(
      ({ chat, id }): Chat => chat ?? { system: '', history: [], prompt: `Sample ${id} holds more than text.` },
    ),
  );
  const keyed = readKeys(firstSamples, chats);
  const tasks = firstSamples.map(({ id }, index): Task => {
    const { history, prompt } = chats[index]!;
    return (
      keyed.get(id) ?? {
        id,
        type: 'text',
        ...(history.length > 0 && { history }),
        prompt,
        expected: `The log has no key for ${id}.`,
      }
    );
  });

  const differ = (fieldOf: (sample: Sample) => unknown): Sample[] =>
    samples.filter((sample) => JSON.stringify(fieldOf(sample)) !== JSON.stringify(fieldOf(originals.get(sample.id)!)));
  const reworded = [...new Set(differ(({ chat }) => chat).map(({ model }) => model))];
  const rekeyed = new Set(differ(({ answers }) => answers));
  const notes = [
    ...new Set(logs.flatMap((log) => log.notes)),
    ...(reworded.length > 0
      ? [`${listSome(reworded)} got other prompts than ${firstSamples[0]!.model}, whose prompts the pack has.`]
      : []),
    ...(rekeyed.size > 0
      ? [`${counted(rekeyed.size, 'reply has', 'replies have')} another key than the pack, as with shuffled options.`]
      : []),
  ];
  return {
    harnesses: [...new Set(logs.map(({ harness }) => harness))],
    files: logs.map(({ file }) => file),
    pack: { format_version: 1, theme, ...(system !== undefined && { system }), tasks },
    keyless: new Set(tasks.filter(({ id }) => !keyed.has(id)).map(({ id }) => id)),
    samples: samples.map((sample) => (rekeyed.has(sample) ? { ...sample, answers: [] } : sample)),
    runs,
    notes,
  };
}

/** Samples meet by their question, as a shuffled dataset gives them other ids. Each task takes after its first. */
function matchSamples(logs: readonly Log[]): {
  samples: Sample[];
  originals: Map<string, Sample>;
  runs: Map<string, LoggedRun>;
} {
  const runs = new Map<string, LoggedRun>();
  const taskIds = new Map<string, string>();
  const originals = new Map<string, Sample>();
  const answered = new Map<string, Set<string>>();
  const samples = logs.flatMap((log) => {
    const { file, samples: own, runName = basename(file) } = log;
    const copies = new Map(
      [...groupBy(own, ({ question }) => question)].map(([question, same]) => [
        question,
        [...new Set(same.map(({ id }) => id))],
      ]),
    );
    const matched = own
      .toSorted((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }))
      .map((sample) => {
        const name = `${sample.question} ${copies.get(sample.question)!.indexOf(sample.id)}`;
        let id = taskIds.get(name) ?? sample.id;
        if (!taskIds.has(name)) {
          while (originals.has(id)) id += '_';
          taskIds.set(name, id);
          originals.set(id, { ...sample, id });
        }
        return { ...sample, id };
      });
    // A second run of a model is a row of its own, and a further part of one run is not.
    return [...groupBy(matched, ({ model }) => model)].flatMap(([model, its]) => {
      const clashes = (label: string): boolean => its.some(({ id }) => answered.get(label)?.has(id));
      const label = [model, `${model} (${runName})`].find((name) => !clashes(name)) ?? `${model} (${file})`;
      answered.set(label, new Set([...(answered.get(label) ?? []), ...its.map(({ id }) => id)]));
      const earlier = runs.get(label);
      // What a log states is true of its own part alone.
      runs.set(label, earlier ? { isUnfinished: earlier.isUnfinished || log.isUnfinished } : log);
      return its.map((sample) => ({ ...sample, model: label }));
    });
  });
  return { samples, originals, runs };
}

/** A digit that starts an option: `1.`, `(2)` or `Option 3:`, but not `1.5`. */
const OPTION_NUMBER = /^\s*\(?(\d)[.):]|\s\(?(\d)[.):](?!\d)/gm;

/** The labels of each sample's options, if every key is the number of an option that its prompt lists. */
function findNumberedOptions(samples: readonly Sample[]): string[][] | undefined {
  const labels = samples.map(({ chat }) => {
    const found = new Set([...(chat?.prompt ?? '').matchAll(OPTION_NUMBER)].map(([, first, later]) => first ?? later));
    const digits = '0123456789'.split('').slice(found.has('0') ? 0 : 1);
    const firstMissing = digits.findIndex((digit) => !found.has(digit));
    return firstMissing < 0 ? digits : digits.slice(0, firstMissing);
  });
  const areLabels = samples.every(
    ({ answers: [key] }, index) =>
      key === undefined || (labels[index]!.length > 1 && labels[index]!.includes(textOf(key))),
  );
  return areLabels ? labels : undefined;
}

/** Types the keys as `import` does. A key that it would refuse is left out. */
function readKeys(samples: readonly Sample[], chats: readonly Chat[]): Map<string, Task> {
  const diagnostics = new Diagnostics('the log', 'item');
  const numbered = findNumberedOptions(samples);
  const drafts = samples.flatMap((sample, index): Draft[] => {
    const {
      id,
      chat,
      answers: [key, ...accept],
      letters = numbered?.[index],
    } = sample;
    if (!chat || key === undefined) return [];
    const row = { number: index + 1, cells: [] };
    const type = letters && (Array.isArray(key) ? 'set' : 'categorical');
    return [
      {
        ...chats[index]!,
        row,
        id,
        key: toCell(key),
        accept: accept.map(textOf),
        reject: [],
        weight: '',
        meta: {},
        type,
        choices: letters,
      },
    ];
  });
  const { drafts: extracted, mark } = extractKeys(drafts, undefined, diagnostics);
  const typed = inferTypes(
    extracted,
    { isLabelColumn: false, areBoxed: mark === '\\boxed', decimal: 'point' },
    diagnostics,
  );
  const readNumber = createNumberReader([], { mark: 'point' }, diagnostics);
  return new Map(diagnostics.mapRows(typed, (draft) => [draft.id, toTask(draft, readNumber)] as const));
}
