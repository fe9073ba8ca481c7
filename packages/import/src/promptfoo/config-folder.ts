import { existsSync, readdirSync } from 'node:fs';
import { basename, extname, join, relative, resolve, sep } from 'node:path';
import { SwarphError, isFolder, isRecord, messageOf, quote, readTextFile } from '@swarph/base';
import picomatch from 'picomatch';
import { parse } from 'yaml';
import { RowError } from '../diagnostics.ts';
import { readImageFile } from '../images/image-files.ts';
import { findInside } from '../read/inside.ts';

const MAX_MEGABYTES = 100;
const SCRIPT = /\.(?:[cm]?[jt]s|py|rb|go|sh|bash|exe|bat|cmd|ps1|pl)(?::[\w.]+)?$/;
const SERVICE = /^(?!file:)[a-z]+:\/\//;
const DATA_EXTENSIONS = ['.json', '.yaml', '.yml'];

export function isFileReference(value: unknown): value is string {
  return typeof value === 'string' && value.startsWith('file://');
}

/** Whether promptfoo would put the content of a file, or the result of a package's code, in the text's place. */
export function isLoaded(text: string): boolean {
  return /^(?:file:\/\/|package:)/.test(text);
}

export function isDataFile(path: string): boolean {
  return DATA_EXTENSIONS.includes(extname(path).toLowerCase());
}

/** With YAML's usual types, as promptfoo reads it: `3.10` is the number 3.1. */
export function parseYaml(text: string, what: string): unknown {
  try {
    // An alias inside its own anchor makes a cycle, which fails here and not in a later step.
    return JSON.parse(JSON.stringify(parse(text, { merge: true, logLevel: 'error' }) ?? null));
  } catch (error) {
    throw new RowError(`${what} is not valid YAML or JSON: ${messageOf(error).split(/:?\n/, 1)[0]}.`);
  }
}

/** The files that a config names. A config is untrusted, so none is run, and none outside its folder is read. */
export class ConfigFolder {
  /** Absent for tests that were given as objects. */
  private readonly root: string | undefined;

  constructor(root: string | undefined) {
    this.root = root && resolve(root);
  }

  /** The paths, within the folder, that a path or a glob matches. */
  list(reference: string): string[] {
    const path = this.pathOf(reference);
    const { base, glob, isGlob } = picomatch.scan(path);
    if (!isGlob || existsSync(resolve(this.root!, path))) return [path];
    const start = findInside(this.root!, base || '.');
    const recursive = glob.includes('/') || glob.includes('**');
    const names = isFolder(start) ? readdirSync(start, { recursive, encoding: 'utf8' }) : [];
    const matches = picomatch(glob);
    const files = names.filter((name) => matches(name.split(sep).join('/')) && !isFolder(join(start, name)));
    if (files.length === 0) throw new RowError(`no file matches ${quote(path)}.`);
    return files.sort().map((name) => join(base, name));
  }

  readText(reference: string): string {
    try {
      return readTextFile(this.find(reference), MAX_MEGABYTES);
    } catch (error) {
      throw error instanceof SwarphError ? new RowError(error.message) : error;
    }
  }

  readData(reference: string): unknown {
    return parseYaml(this.readText(reference), quote(this.pathOf(reference)));
  }

  /** Gives a data URL. */
  readImage(reference: string): string {
    return readImageFile(this.find(reference));
  }

  /** Puts each named file's content in the place of its name. */
  inlineFiles(value: unknown): unknown {
    if (isFileReference(value)) return isDataFile(value) ? this.readData(value) : this.readText(value);
    return mapValues(value, (each) => this.inlineFiles(each));
  }

  private find(reference: string): string {
    const path = this.pathOf(reference);
    const found = findInside(this.root!, path);
    // Such a file holds keys more often than prompts, and a pack gets shared.
    if (basename(found).startsWith('.')) throw new RowError(`${quote(path)} is a hidden file, which is not read.`);
    return found;
  }

  private pathOf(reference: string): string {
    const path = reference.replace(/^file:\/\//, '');
    if (SCRIPT.test(path) || /^(exec|package):/.test(path)) {
      throw new RowError(`${quote(path)} is code, which import never runs.`);
    }
    if (SERVICE.test(reference)) throw new RowError(`${quote(reference)} is not a file, and is not downloaded.`);
    if (this.root === undefined) throw new RowError(`${quote(path)} is a file, and these tests have no folder.`);
    return relative(this.root, resolve(this.root, path));
  }
}

/** Converts the items of a list or the fields of an object. Any other value stays as it is. */
export function mapValues(value: unknown, convert: (each: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => convert(item));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, convert(field)]));
}
