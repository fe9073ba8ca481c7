// Runs the examples in the rules' records, and writes the manual's lists of rules from them: `vitest run rules -u`.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { DEFECT_RULES } from './defects/find-defects.ts';
import { LEAK_RULES } from './leak/scan-leaks.ts';
import { checkContent } from './offline-gates.ts';
import { readTasks } from './structure/read-tasks.ts';
import { worstHit } from './structure/rule.ts';
import { soundPartOf, withoutWaived } from './waivers.ts';

function packOf({ system, others = [], repeats = 1, ...own }, meta) {
  const rows = [...others.map(([expected, prompt]) => ({ expected, prompt, type: own.type })), own];
  const tasks = Array.from({ length: repeats }, (_, round) =>
    rows.map((row, place) => ({
      ...row,
      id: row.id ?? `task-${round}-${place}`,
      type: row.type ?? { number: 'numeric', string: 'categorical', object: 'ranking' }[typeof row.expected],
      prompt: repeats > 1 ? row.prompt.replaceAll('#', String(round + 1)) : row.prompt,
    })),
  );
  return soundPartOf({ theme: 'example', system, meta, tasks: tasks.flat() });
}

const rulesFiredBy = (part) => [...new Set(withoutWaived(part, checkContent(part)).map(({ rule }) => rule))];

describe.each([...DEFECT_RULES, ...LEAK_RULES])('$id', (rule) => {
  const { id, examples, excuses = [] } = rule;

  test.each(examples.flagged)('flags $prompt', (example) => expect(rulesFiredBy(packOf(example))).toEqual([id]));

  test.each(examples.clean)('passes $prompt', (example) => expect(rulesFiredBy(packOf(example))).toEqual([]));

  test('can be waived, and no other rule then reports the same thing', () => {
    const fired = examples.flagged.flatMap((example) => rulesFiredBy(packOf(example, { waive: { [id]: 'Meant.' } })));
    expect(fired).toEqual([]);
  });

  test.each(excuses)('needs its excuse $name', (excuse) => {
    const weakened = { ...rule, excuses: excuses.filter((other) => other !== excuse) };
    const tasks = examples.clean.map(packOf).flatMap((part) => readTasks(part.tasks, part.system ?? '').tasks);
    expect(tasks.some((task) => worstHit(weakened, task, rule.find(task)))).toBe(true);
  });
});

function entryOf({ id, description, advice, excuses = [], examples }) {
  const excused = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(excuses.map(({ name }) => name));
  const shown = (example) => `\`${JSON.stringify(example)}\``;
  return [
    `### ${id}`,
    description + (excused && ` Excused if it is ${excused}.`),
    `- Flagged: ${shown(examples.flagged[0])}\n- Clean: ${shown(examples.clean[0])}\n- Advice: ${advice}`,
  ].join('\n\n');
}

function withList(page, kind, rules) {
  const [start, end] = [`<!-- ${kind} rules: generated from their records -->`, `<!-- /${kind} rules -->`];
  const [before, after] = [page.split(start)[0], page.split(end)[1]];
  return before + [start, ...rules.map(entryOf), end].join('\n\n') + after;
}

test('the manual lists the rules as their records have them', async () => {
  const path = fileURLToPath(new URL('../../../docs/reference/rules.md', import.meta.url));
  const page = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  await expect(withList(withList(page, 'defect', DEFECT_RULES), 'leak', LEAK_RULES)).toMatchFileSnapshot(path);
});
