import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { INDIRECT_RULES, PACK_RULES, PROMPT_RULES, SYSTEM_RULES } from './rules/index.ts';
import { scanLeaks } from './scan-leaks.ts';

const sections = readFileSync(new URL('../../../../docs/leaks.md', import.meta.url), 'utf8').split(/^### /m);
const REPEATS = 20;

function rulesFiredBy(example) {
  const copies = example.startsWith('[') ? REPEATS : 1;
  const rows = Array.from({ length: copies }, (_, n) => JSON.parse(example.replaceAll('#', String(n + 1)))).flat();
  const tasks = rows.map((row, index) => {
    const type = typeof row.expected === 'number' ? 'numeric' : Array.isArray(row.expected) ? 'ranking' : 'categorical';
    return { id: `task-${index}`, type, ...row };
  });
  return [...new Set(scanLeaks({ theme: 'docs', system: rows[0].system, tasks }).map(({ rule }) => rule))];
}

describe.each([...PROMPT_RULES, ...INDIRECT_RULES, ...SYSTEM_RULES, ...PACK_RULES].map(({ id }) => id))('%s', (id) => {
  const section = sections.find((text) => text.split(/\r?\n/)[0] === id) ?? '';
  const example = (kind) => new RegExp(`^- ${kind}: \`(.+)\``, 'm').exec(section)[1];

  test('finds its leaking example', () => expect(rulesFiredBy(example('Leak'))).toEqual([id]));
  test('passes its clean example', () => expect(rulesFiredBy(example('Clean'))).toEqual([]));
});
