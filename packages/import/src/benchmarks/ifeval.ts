// IFEval's prompts, each with the checks that test its instructions.
import { isRecord, quote } from '@swarph/base';
import { type Check, type JsonObject, scoreReply } from '@swarph/engine';
import { RowError } from '../diagnostics.ts';
import { textOf } from '../table.ts';
import type { Benchmark } from './benchmark.ts';
import { INSTRUCTIONS, type Settings } from './ifeval-instructions.ts';

const NOT_EMPTY: Check = { name: 'not empty', regex: String.raw`\S` };

export const ifeval: Benchmark = {
  name: 'IFEval',
  headings: ['key', 'prompt', 'instruction_id_list', 'kwargs'],
  convert(field, warn) {
    const [names, settings] = [field('instruction_id_list'), field('kwargs')];
    if (!Array.isArray(names) || !Array.isArray(settings) || names.length !== settings.length) {
      throw new RowError('"instruction_id_list" and "kwargs" must be lists of the same length.');
    }
    const expected = names.map(textOf).flatMap((name, index): Check[] => {
      if (name === 'language:response_language') {
        throw new RowError(`the instruction ${name} cannot come over, as no check can tell a reply's language.`);
      }
      const toChecks = Object.hasOwn(INSTRUCTIONS, name) ? INSTRUCTIONS[name] : undefined;
      if (!toChecks) throw new RowError(`the instruction ${quote(name)} is not one of IFEval's 25.`);
      if (name.startsWith('change_case:english'))
        warn('the letter case is checked, but not that the reply is English.');
      const given = settings[index];
      return toChecks(readSettings(name, isRecord(given) ? given : {})).map((check) => ({ name, ...check }));
    });
    // In IFEval an empty reply follows no instruction.
    if (scoreReply({ type: 'checks', expected }, '').correct) expected.push(NOT_EMPTY);
    const key = { type: 'checks', expected } as const;
    return { id: textOf(field('key')), system: '', history: [], prompt: textOf(field('prompt')), key };
  },
};

/** The reference checker draws a missing setting at random, which no pack can repeat. */
function readSettings(instruction: string, given: JsonObject): Settings {
  const refuse = (name: string, what: string): never => {
    throw new RowError(`${instruction} needs ${what} as ${quote(name)} in "kwargs".`);
  };
  const text = (name: string, value = given[name]): string =>
    typeof value === 'string' && value.trim() !== '' ? value.trim() : refuse(name, 'a text');
  const count = (name: string): number => {
    const value = given[name];
    return typeof value === 'number' && Number.isInteger(value) && value > 0 ? value : refuse(name, 'a number above 0');
  };
  return {
    text,
    count,
    texts(name) {
      const values = given[name];
      return Array.isArray(values) && values.length > 0
        ? values.map((each) => text(name, each))
        : refuse(name, 'a list');
    },
    bounds(name, relation = 'relation') {
      if (given[relation] === 'at least') return { min: count(name) };
      return given[relation] === 'less than' ? { max: count(name) - 1 } : refuse(relation, '"at least" or "less than"');
    },
  };
}
