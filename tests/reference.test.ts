// Writes the reference pages that come from the code, and fails when one is stale. To renew them: `pnpm reference`.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../tooling/src/cli.ts';
import { listCommands } from '../tooling/src/commands.ts';
import { commandsIn } from '../tooling/src/manual.ts';
import { readYaml } from '../tooling/src/action-runner.ts';

const code = (text) => `\`${text}\``;

function table(columns, rows) {
  if (rows.length === 0) return '';
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [columns, columns.map(() => '---'), ...rows].map(line).join('\n');
}

async function expectPage(name, title, source, parts) {
  const header = [`# ${title}`, `<!-- Generated from ${source} by \`pnpm reference\`. Edit the source. -->`];
  const text = `${[...header, ...parts].filter(Boolean).join('\n\n')}\n`;
  await expect(text).toMatchFileSnapshot(join(ROOT, 'docs/reference', name));
}

/** Help is plain text, in which `<`, `*` and `_` mean nothing. */
const fromPlainText = (text) => text.replace(/[<*_]/g, '\\$&');

function describeCommand({ name, command, help }) {
  const helper = command.createHelp();
  const flags = helper.visibleOptions(command).filter(({ long }) => long !== '--help');
  const examples = help.slice(help.search(/^Examples?:$/m)).match(/^ {2}swarph .*/gm);
  const description = command.description();
  return [
    `## ${name}`,
    `${fromPlainText(description[0].toUpperCase() + description.slice(1))}.`,
    examples.map((line) => `  ${line}`).join('\n'),
    table(
      ['Argument or flag', 'Meaning'],
      [
        ...helper.visibleArguments(command).map((each) => [each.name(), helper.argumentDescription(each)]),
        ...flags.map((each) => [each.flags, helper.optionDescription(each)]),
      ].map(([term, meaning]) => [code(term), fromPlainText(meaning)]),
    ),
  ];
}

test('commands and flags', async () => {
  const all = await listCommands();
  expect(all.filter(({ help }) => commandsIn(help).length === 0).map(({ name }) => name)).toEqual([]);
  const commands = all.filter(({ command }) => command.commands.length === 0);
  await expectPage('commands.md', 'Commands and flags', 'the help of each command', [
    'Every command exits 0 if it ran and did not reject, 1 if it rejected, and 2 if it did not run, or not completely.',
    commands.map(({ name }) => `[${name}](#${name.replaceAll(' ', '-')})`).join(' · '),
    ...commands.flatMap(describeCommand),
  ]);
});

test("the Action's inputs and outputs", async () => {
  const { inputs, outputs } = readYaml('action.yml');
  await expectPage('action.md', 'The GitHub Action', 'action.yml', [
    '## Inputs',
    table(
      ['Input', 'Default', 'Meaning'],
      Object.entries(inputs).map(([name, input]) => [
        code(name),
        input.default && code(input.default),
        input.description,
      ]),
    ),
    '## Outputs',
    table(
      ['Output', 'Meaning'],
      Object.entries(outputs).map(([name, { description }]) => [code(name), description]),
    ),
  ]);
});

const readSchema = (file) => JSON.parse(readFileSync(join(ROOT, 'schemas', file), 'utf8'));

/** A row for each field that the schema describes, nested ones too, as `tasks[].meta.class`. */
function fieldsOf(schema, root = schema, prefix = '') {
  const resolved = (node) => ({ ...root.definitions?.[node.$ref?.split('/').at(-1)], ...node });
  return Object.entries(schema.properties ?? {}).flatMap(([name, node]) => {
    const field = resolved(node);
    const path = prefix + name;
    const required = schema.required?.includes(name) ? 'Required.' : '';
    const values = field.enum ? `One of ${field.enum.map(code).join(', ')}.` : '';
    const meaning = [required, field.description, values].filter(Boolean).join(' ');
    const nested = field.items
      ? fieldsOf(resolved(field.items), root, `${path}[].`)
      : fieldsOf(field, root, `${path}.`);
    return [...(meaning ? [[code(path), meaning]] : []), ...nested];
  });
}

test('file formats', async () => {
  const formats = readdirSync(join(ROOT, 'schemas'))
    .toSorted()
    .map((file) => {
      const { title, description, properties = {} } = readSchema(file);
      const version = (properties.format_version ?? properties.version)?.const ?? '';
      return [`[${title.replace('swarph ', '')}](../../schemas/${file})`, version, description];
    });
  await expectPage('formats.md', 'File formats', 'the JSON Schemas in schemas/', [
    '## Packs',
    table(['Field', 'Meaning'], fieldsOf(readSchema('pack.schema.json'))),
    '## Instances',
    table(['Field', 'Meaning'], fieldsOf(readSchema('instance.schema.json'))),
    '## Every format',
    'Each links to its JSON Schema. A file of an earlier version is migrated when it is read.',
    table(['Format', 'Version', 'Content'], formats),
  ]);
});
