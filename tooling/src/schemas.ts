import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect } from 'vitest';
import { ROOT } from './cli.ts';

/** Checks real output against one of the normative schemas. */
export function expectToMatchSchema(value: unknown, name: string): void {
  const schema = JSON.parse(readFileSync(join(ROOT, 'schemas', `${name}.schema.json`), 'utf8'));
  const matches = new Ajv({ allErrors: true, allowUnionTypes: true }).compile(schema);
  expect(matches(value) ? [] : matches.errors).toEqual([]);
}
