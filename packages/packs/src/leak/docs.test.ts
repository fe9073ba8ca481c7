import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RULE_ADVICE } from '../rules.ts';
import { scanLeaks } from './fixtures/scan-leaks.ts';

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

describe.each(Object.keys(RULE_ADVICE).filter((rule) => rule.startsWith('leak/')))('%s', (id) => {
  const section = sections.find((text) => text.split(/\r?\n/)[0] === id) ?? '';
  const example = (kind) => new RegExp(`^- ${kind}: \`(.+)\``, 'm').exec(section)[1];

  test('finds its leaking example', () => expect(rulesFiredBy(example('Leak'))).toEqual([id]));
  test('passes its clean example', () => expect(rulesFiredBy(example('Clean'))).toEqual([]));
});
