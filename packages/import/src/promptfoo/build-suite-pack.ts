import { counted, isRecord, listSome, quote } from '@swarph/base';
import { type Check, type Pack, type Task, type TaskMeta, criteriaOf, hasUnchecked } from '@swarph/engine';
import { type BuiltPack, countedId } from '../build-pack.ts';
import { type Chat, settleSystem } from '../chat.ts';
import { type Diagnostics, RowError } from '../diagnostics.ts';
import { readYesOrNo } from '../keys/answers.ts';
import type { ImportOptions } from '../options.ts';
import type { Row } from '../table.ts';
import { toChecks } from './checks.ts';
import {
  type Prompt,
  fillPrompt,
  isWanted,
  listPromptEntries,
  loadVariables,
  nameOfPrompt,
  readPrompts,
} from './prompts.ts';
import type { Suite } from './suite.ts';
import { type Fields, type Test, expandVariables, fieldsOf, listOf, readDefaultTest, withDefaults } from './tests.ts';

/** One test, with one set of its variables and one prompt. */
interface Case extends Chat {
  row: Row;
  checks: Check[];
  meta: TaskMeta;
}

/** Settings under which the prompt, or the reply that is checked, is not what the config shows. */
const CODE_OPTIONS = ['transform', 'postprocess', 'transformVars'];
/** Parts of a config that change what is tested, and why each stays behind. */
const LEFT_BEHIND = {
  redteam: 'promptfoo has a model write the tests of a red team',
  extensions: 'they are code, and may have changed the tests',
  derivedMetrics: 'a pack has no formulas',
};

/** Makes a `checks` task of each test with each prompt. Nothing is added to a prompt. */
export function buildSuitePack(suite: Suite, options: ImportOptions, diagnostics: Diagnostics): BuiltPack {
  const { config, folder } = suite;
  if (!config.tests && !config.scenarios && !config.defaultTest && suite.tests.every(({ test }) => !test.assert)) {
    throw diagnostics.refuse(`it has no "tests"${config.redteam ? `, and ${LEFT_BEHIND.redteam}` : ''}.`);
  }
  const defaults = diagnostics.refuseOnRowError('defaultTest', () => readDefaultTest(config, folder));
  const tests = suite.tests.map(({ row, test }) => ({ row, test: withDefaults(test, defaults) }));
  const variableNames = [...new Set(tests.flatMap(({ test }) => Object.keys(test.vars)))];
  const prompts = choosePrompts(suite, variableNames, options, diagnostics);
  warnOfLeftBehind(config, prompts, diagnostics);
  const stored = tests.flatMap(({ test }) => test.options.storeOutputAs ?? []);

  const read = diagnostics.mapRows(tests, ({ row, test }) => {
    if (row.fault) throw new RowError(row.fault);
    const warnings = new Set<string>();
    const cases = readCases({ row, test, prompts, stored }, suite, (message) => warnings.add(message));
    for (const message of warnings) diagnostics.warn(message, row);
    return cases;
  });
  const cases = read.flat();
  const { system, chats } = settleSystem(cases, options.verbatim, diagnostics);
  const tasks = chats.map(({ history, prompt, images, checks, meta }, index): Task => ({
    id: countedId(index + 1),
    type: 'checks',
    ...(history.length > 0 && { history }),
    prompt,
    ...(images && { images }),
    expected: checks,
    ...(Object.keys(meta).length > 0 && { meta }),
  }));
  diagnostics.note(
    `Made ${counted(tasks.length, 'task')} of promptfoo's ${counted(read.length, 'test')} and ${counted(prompts.length, 'prompt')}. Nothing was added to a prompt.`,
  );
  if (cases.some(({ checks }) => criteriaOf(checks).length > 0)) {
    diagnostics.note("Rubrics are decided by the model that bench run --judge names, with swarph's own prompt.");
  }
  const description = options.description ?? config.description;
  const systemText = options.system ?? system;
  const pack: Pack = {
    format_version: 1,
    theme: options.theme,
    ...(typeof description === 'string' && { description }),
    ...(systemText !== undefined && { system: systemText }),
    ...(options.answerInContext && { meta: { answer_in_context: true } }),
    tasks,
  };
  return {
    pack,
    rows: chats.map(({ row }) => row),
    madeIds: new Set(tasks.map(({ id }) => id)),
    fileMeta: ['not_imported'],
  };
}

function readCases(
  { row, test, prompts, stored }: { row: Row; test: Test; prompts: Prompt[]; stored: unknown[] },
  { config, folder }: Suite,
  warn: (message: string) => void,
): Case[] {
  const { options } = test;
  const code = CODE_OPTIONS.find((name) => options[name]) ?? (test.assertScoringFunction && 'assertScoringFunction');
  if (code) throw new RowError(`its ${quote(code)} is code, which import never runs.`);
  if (test.providerOutput) warn('"providerOutput" is not imported: the model will be asked.');
  if (test.provider || test.providers) warn('its own provider is not imported: every model will be asked.');
  const onUnset = (name: string): void => {
    if (stored.includes(name)) throw new RowError(`the variable ${quote(name)} is the reply to an earlier test.`);
    warn(`the prompt's ${quote(name)} is not filled in, as in promptfoo.`);
  };
  const wanted = prompts.filter((prompt) => isWanted(prompt, test.prompts));
  if (wanted.length === 0) warn('left out: it is for other prompts.');
  const templates = wanted.map(({ template }) => [options.prefix, template, options.suffix].join(''));
  const used = JSON.stringify([templates, test.assert, Object.values(test.vars)]);
  const unused = Object.keys(test.vars).filter((name) => !used.includes(name));
  if (unused.length > 0 && wanted.length > 0) {
    warn(
      `the prompt does not use ${listSome(unused.map((name) => quote(name)))}. If the provider read such variables, pass a --template that has them.`,
    );
  }

  return expandVariables(test, folder).flatMap((given, place) => {
    const variables = loadVariables(given, folder);
    const lost = new Set<string>();
    const checks = toChecks(test, { variables, options, config, folder, onLost: (what) => lost.add(what) });
    const unexpressed = `a pack cannot express ${listSome([...lost], Infinity)}`;
    if (checks.every((check) => 'unchecked' in check)) {
      throw new RowError(
        lost.size > 0 ? `${unexpressed}, and nothing else checks the reply.` : 'it has no assertion that can fail.',
      );
    }
    if (hasUnchecked(checks)) {
      warn(`${unexpressed}, so a reply is at best unsure until you replace or delete the task's "unchecked" check.`);
    } else if (lost.size > 0) warn(`${unexpressed}, so a verdict may differ from promptfoo's.`);
    const meta = { ...describeTest(test), ...(lost.size > 0 && { not_imported: [...lost] }) };
    return wanted.map((prompt, index) => ({
      ...fillPrompt(templates[index]!, { ...variables, $vars: variables }, onUnset),
      row,
      checks,
      meta:
        prompts.length === 1
          ? meta
          : { ...meta, class: `prompt ${prompts.indexOf(prompt) + 1}`, group: `test ${row.number}.${place + 1}` },
    }));
  });
}

function describeTest({ description, metadata }: Test): TaskMeta {
  const topic = metadata.class ?? metadata.category;
  return {
    ...(typeof description === 'string' && { description }),
    ...(typeof topic === 'string' && { class: topic }),
    ...(metadata.must_pass !== undefined && { must_pass: readYesOrNo(metadata.must_pass, '"must_pass"') }),
  };
}

function choosePrompts(
  { config, folder }: Suite,
  variables: string[],
  options: ImportOptions,
  diagnostics: Diagnostics,
): Prompt[] {
  const entries = listPromptEntries(config.prompts);
  if (options.template !== undefined || options.promptColumn !== undefined || entries.length === 0) {
    return [{ template: findTemplate(variables, options, diagnostics), names: ['--template'], settings: {} }];
  }
  const faults: string[] = [];
  const prompts = entries.flatMap((entry, index) => {
    try {
      return readPrompts(entry, folder);
    } catch (error) {
      if (!(error instanceof RowError)) throw error;
      faults.push(`entry ${index + 1} of "prompts" cannot be imported: ${error.message}`);
      return [];
    }
  });
  if (prompts.length === 0) {
    throw diagnostics.refuse(`${faults[0] ?? 'its prompts are empty.'} Pass the prompt's text as --template.`);
  }
  for (const fault of faults) diagnostics.warn(fault);
  const listed = listSome(
    prompts.map((prompt, index) => `${index + 1} is ${quote(nameOfPrompt(prompt))}`),
    20,
  );
  if (options.prompt !== undefined) {
    const chosen = prompts[options.prompt - 1];
    if (!chosen) throw diagnostics.refuse(`--prompt: there is no prompt ${options.prompt}. Prompt ${listed}.`);
    return [chosen];
  }
  if (prompts.length > 1)
    diagnostics.note(`Each prompt is a class of tasks, and --prompt 1 imports one alone. Prompt ${listed}.`);
  return prompts;
}

/** Unlike a config's prompt, `--template` may name a variable in single braces, or one with spaces in its name. */
function findTemplate(
  variables: string[],
  { template, promptColumn }: ImportOptions,
  diagnostics: Diagnostics,
): string {
  const placeholderFor = (name: string): string => `{{ $vars[${JSON.stringify(name)}] }}`;
  if (template !== undefined) {
    return template.replace(/\{\{([^{}]*)\}\}|\{([^{}]*)\}/g, (whole, double?: string, single?: string) => {
      const name = (double ?? single)!.trim();
      return variables.includes(name) ? placeholderFor(name) : whole;
    });
  }
  const name = promptColumn ?? (variables.length === 1 ? variables[0]! : 'prompt');
  if (variables.includes(name)) return placeholderFor(name);
  const known =
    variables.length > 0
      ? `the variables ${listSome(
          variables.map((each) => quote(each)),
          20,
        )}`
      : 'no variables';
  throw diagnostics.refuse(`there is no prompt, and the tests have ${known}. Pass the prompt as --template.`);
}

function warnOfLeftBehind(config: Fields, prompts: readonly Prompt[], diagnostics: Diagnostics): void {
  for (const [name, reason] of Object.entries(LEFT_BEHIND)) {
    if (config[name]) diagnostics.warn(`${quote(name)} is not imported: ${reason}.`);
  }
  const providers = listOf(config.providers ?? config.targets);
  if (providers.length > 0) diagnostics.note('Providers are no part of a pack. Name the models in bench run --models.');
  // Only the names are shown, as a value may be a key.
  const settings = [
    ...providers
      .filter(isRecord)
      .flatMap(({ id: _id, label: _label, config: own, ...others }) => [others, fieldsOf(own)]),
    ...prompts.map((prompt) => prompt.settings),
  ];
  const names = [...new Set(settings.flatMap((each) => Object.keys(each)))].map((name) => quote(name));
  if (names.length > 0)
    diagnostics.warn(`these settings of providers and prompts are not imported: ${listSome(names, 20)}.`);
}
