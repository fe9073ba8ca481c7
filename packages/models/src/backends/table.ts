// Reads the values in one table of the providers file.
import { isRecord, quote } from '@swarph/base';

const SECRET_NAME = /^(api[-_]?)?(key|token|secret|password|bearer|value)$/i;
export const KEEP_KEYS_OUT =
  'Keep the key in an environment variable, and name that variable: auth.env = "MY_API_KEY".';

export type Table = Record<string, unknown>;

/** A problem in one table. It never quotes a value, as any of them could be a key that was pasted there. */
export class TableProblem extends Error {}

export function readTable(value: unknown, prefix: string, known: readonly string[]): Table {
  const expected = known.map((key) => prefix + key).join(', ');
  if (!isRecord(value)) throw new TableProblem(`${prefix.slice(0, -1)} must be a table, with the keys ${expected}.`);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown === undefined) return value;
  if (SECRET_NAME.test(unknown)) throw new TableProblem(`${prefix}${unknown} puts a key in the file. ${KEEP_KEYS_OUT}`);
  throw new TableProblem(`unknown key ${quote(prefix + unknown)}. The keys are ${expected}.`);
}

export function readText(value: unknown, key: string): string | undefined {
  if (value === undefined || typeof value === 'string') return value;
  throw new TableProblem(`${key} must be text in quotes.`);
}

export function readChoice<const Choice extends string>(
  value: unknown,
  key: string,
  choices: readonly Choice[],
): Choice | undefined {
  const choice = choices.find((name) => name === readText(value, key)?.toLowerCase());
  if (choice || value === undefined) return choice;
  throw new TableProblem(`${key} must be one of ${choices.map((name) => quote(name)).join(', ')}.`);
}
