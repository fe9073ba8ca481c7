import { extname } from 'node:path';
import { isRecord, quote, shorten } from '@swarph/base';
import { type Chat, isMessageList, readChatWithImages } from '../chat.ts';
import { RowError } from '../diagnostics.ts';
import { hasImageEnding } from '../images/image-files.ts';
import { type ConfigFolder, isDataFile, isLoaded, mapValues, parseYaml } from './config-folder.ts';
import { type Variables, render } from './nunjucks.ts';
import { type Fields, fieldsOf, listOf } from './tests.ts';

export interface Prompt {
  template: string;
  /** The label and the id by which a test may ask for it. */
  names: string[];
  /** What the config sets for this prompt alone, such as a temperature. */
  settings: Fields;
}

/** promptfoo takes one word that ends so for a path, even without `file://`. */
const PATH =
  /^(?:(?:file|exec|portkey|langfuse|helicone):.*|[^\s{]*\.(?:txt|md|j2|jsonl?|ya?ml|csv|py|[cm]?[jt]s)(?::\w+)?)$/;
/** A tag that does not end on its line. promptfoo then leaves the whole text as it is. */
const OPEN_TAG = /\{%[^%\n]*$|\{\{[^}\n]*$|\{#[^#\n]*$/m;
const MOST_SUBSTITUTIONS = 5;
const LONGEST_NAME = 60;

/** The entries of `prompts`, which may also map each path to its label. */
export function listPromptEntries(prompts: unknown): Fields[] {
  if (isRecord(prompts)) return Object.entries(prompts).map(([raw, label]) => ({ raw, label }));
  return listOf(prompts).map((entry) => (isRecord(entry) ? { raw: entry.id, ...entry } : { raw: entry }));
}

export function readPrompts({ raw, id, label, config }: Fields, folder: ConfigFolder): Prompt[] {
  if (typeof raw !== 'string') throw new RowError('it is neither a text nor a file.');
  const names = [label, id].filter((name) => typeof name === 'string');
  const settings = fieldsOf(config);
  if (!PATH.test(raw)) return [{ template: raw, names: [...names, raw], settings }];
  return folder
    .list(raw)
    .flatMap((path) =>
      readPromptFile(path, folder).map((template) => ({ template, names: [...names, path], settings })),
    );
}

export function nameOfPrompt({ names }: Prompt): string {
  return shorten(names[0]!.replace(/\s+/g, ' '), LONGEST_NAME);
}

/** `wanted` is a test's or a provider's list of prompts. A name also matches longer names that continue with a colon. */
export function isWanted({ names }: Prompt, wanted: unknown): boolean {
  if (!Array.isArray(wanted)) return true;
  const fits = (name: string, asked: string): boolean =>
    name === asked || name.startsWith(asked.endsWith('*') ? asked.slice(0, -1) : `${asked}:`);
  return wanted.some((asked) => names.some((name) => fits(name, String(asked))));
}

function readPromptFile(path: string, folder: ConfigFolder): string[] {
  const text = folder.readText(path);
  const extension = extname(path).toLowerCase();
  if (extension === '.md' || extension === '.j2') return [text];
  if (extension === '.jsonl') return text.split(/\r?\n/).filter(Boolean);
  if (extension === '.txt') {
    const parts = text.replaceAll('\r\n', '\n').split(/^[ \t]*---[ \t]*$/m);
    return parts.map((part) => part.trim()).filter(Boolean);
  }
  if (!isDataFile(path)) throw new RowError(`${quote(path)} is not a .txt, .md, .j2, JSON or YAML file.`);
  // A file that is valid only once its variables are filled in is a text.
  const data = extension === '.json' ? parseJson(text) : parseYamlIfValid(text);
  return [data === undefined ? text : JSON.stringify(folder.inlineFiles(data))];
}

/** Reads the files that variables name, and fills in the variables that other variables name. */
export function loadVariables(given: Variables, folder: ConfigFolder): Variables {
  const variables = mapValues(given, (value) => loadVariable(value, folder)) as Variables;
  for (let round = 0; round < MOST_SUBSTITUTIONS; round++) {
    for (const [name, value] of Object.entries(variables)) {
      if (typeof value !== 'string') continue;
      const [placeholder, other = ''] = /\{\{\s*(\w+)\s*\}\}/.exec(value) ?? [];
      if (!placeholder || !Object.hasOwn(variables, other)) continue;
      variables[name] = value.replace(placeholder, () => render('{{ value }}', { value: variables[other] }));
    }
  }
  return variables;
}

function loadVariable(value: unknown, folder: ConfigFolder): unknown {
  if (typeof value !== 'string') return value;
  if (!isLoaded(value)) return value.replace(/\n$/, '');
  if (/\.ya?ml$/.test(value)) return JSON.stringify(folder.readData(value));
  if (/\.pdf$/i.test(value)) throw new RowError(`${quote(value)} is a PDF file. Save its text, and name that file.`);
  return hasImageEnding(value) ? folder.readImage(value) : folder.readText(value).trim();
}

/** A prompt that is JSON has each of its texts filled in. One that ends up as a list of messages is a chat. */
export function fillPrompt(template: string, variables: Variables, onUnset: (name: string) => void): Chat {
  const data = parseJson(template);
  const fill = (value: unknown): unknown =>
    typeof value === 'string' ? render(value, variables, onUnset) : mapValues(value, fill);
  const text =
    data === undefined ? fillText(template, fillNested(variables), onUnset) : JSON.stringify(fill(data), null, 2);
  const messages = text.trim().startsWith('- role:') ? parseYaml(text, 'the prompt') : parseJson(text);
  if (isMessageList(messages)) return readChatWithImages(messages);
  if (messages === undefined && /^\s*\[\s*\{\s*"role"/.test(text)) {
    throw new RowError('the prompt is a list of messages that is not valid JSON once its variables are filled in.');
  }
  if (!text.trim()) throw new RowError('the prompt is empty.');
  return { system: '', history: [], prompt: text };
}

function fillText(template: string, variables: Variables, onUnset?: (name: string) => void): string {
  const isRaw = /\{%\s*raw\s*%\}/.test(template);
  if (isRaw || !OPEN_TAG.test(template)) return render(template, variables, onUnset);
  for (const [, name] of template.matchAll(/\{\{\s*(\w+)\s*\}\}/g)) onUnset?.(name!);
  return template;
}

/** A variable is a template too, unless it names one that has no value. */
function fillNested(variables: Variables): Variables {
  return mapValues(variables, (value) => {
    if (typeof value !== 'string') return value;
    const named = [...value.matchAll(/\{\{\s*([A-Za-z_]\w*)/g)].map(([, name]) => name!);
    return named.every((name) => name === 'env' || Object.hasOwn(variables, name)) ? fillText(value, variables) : value;
  }) as Variables;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseYamlIfValid(text: string): unknown {
  // YAML would read a bare {{name}} as an object.
  if (/:\s+\{\{/.test(text)) return undefined;
  try {
    return parseYaml(text, 'the prompt');
  } catch {
    return undefined;
  }
}
