import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from './parse.ts';

const awkward = fc.string({ unit: fc.constantFrom('"', '\\', ':', ' ', 'a'), maxLength: 4 });

test('a repeated field is found, whatever quotes, colons and backslashes the texts hold', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(awkward, awkward), { maxLength: 4 }), (fields) => {
      const text = `{${fields.map((field) => field.map((part) => JSON.stringify(part)).join(' : ')).join(',')}}`;
      const names = fields.map(([name]) => name);
      expect(parseJson(text, 'p.json').repeatedKeys).toHaveLength(names.length - new Set(names).size);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
