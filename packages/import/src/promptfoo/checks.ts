// Assertions as checks, with the meaning that they have in promptfoo 0.121.
import { isRecord, quote, sum } from '@swarph/base';
import { type Check, type JsonObject, criteriaOf, findSchemaFault, hasUnchecked } from '@swarph/engine';
import { RowError } from '../diagnostics.ts';
import { type ConfigFolder, isDataFile, isFileReference, isLoaded, parseYaml } from './config-folder.ts';
import { readJavascript } from './javascript.ts';
import { type Variables, render } from './nunjucks.ts';
import { type Fields, fieldsOf, listOf } from './tests.ts';

export interface AssertionContext {
  variables: Variables;
  /** The test's `options`. */
  options: Fields;
  /** The whole config, into which a `$ref` points. */
  config: Fields;
  folder: ConfigFolder;
  /** Hears of each assertion, or part of one, that the checks leave out. */
  onLost: (what: string) => void;
}

/** A threshold becomes a check for each set of assertions that may not all fail. */
const MOST_UNDER_THRESHOLD = 8;
const DEEPEST_SET = 5;
/** These measure the call and not the reply, so a reply can be decided without them. */
const CALL_METRICS = ['latency', 'cost'];
/** One item of `a, "b, c"`, with the commas before it. */
const LISTED_ITEM = /[\s,]*(?:"((?:\\["\\]|""|[^"])*)"|([^,\s][^,]*))/gy;

const contains = (value: unknown): Check => ({ contains: textIn(value) });
const containsInAnyCase = (value: unknown): Check => ({ contains: textIn(value), ignore_case: true });
const rubric = (value: unknown): Check[] => [
  { rubric: isRecord(value) ? JSON.stringify(value) : textIn(value).trim() },
];
/** By default promptfoo passes a reply that says less or more than the reference, and fails only a disagreement. */
const factuality = (value: unknown): Check[] => [
  { rubric: `The reply does not disagree on any fact with this expert answer: ${textIn(value).trim()}` },
];

/** Each gives the checks that must all pass. */
const CONVERTERS = new Map<string, (value: unknown) => Check[]>([
  ['contains', (value) => [contains(value)]],
  ['icontains', (value) => [containsInAnyCase(value)]],
  ['contains-all', (value) => itemsIn(value).map(contains)],
  ['icontains-all', (value) => itemsIn(value).map(containsInAnyCase)],
  ['contains-any', (value) => [anyOf(itemsIn(value).map(contains))]],
  ['icontains-any', (value) => [anyOf(itemsIn(value).map(containsInAnyCase))]],
  ['equals', (value) => [equals(value)]],
  ['regex', (value) => [matches(textIn(value))]],
  ['starts-with', (value) => [matches(`^${textIn(value).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`)]],
  ['is-json', (value) => [{ json: value ? schemaIn(value) : true }]],
  ['word-count', (value) => [countsWords(value)]],
  ['llm-rubric', rubric],
  ['model-graded-closedqa', rubric],
  ['factuality', factuality],
  ['model-graded-factuality', factuality],
]);

/** The checks of a test or of an `assert-set`. Without a threshold, every assertion must pass. */
export function toChecks({ assert, threshold }: Fields, context: AssertionContext, depth: number = 0): Check[] {
  const assertions = listOf(assert).flatMap((each) => resolve(each, context));
  const parts = assertions.map((assertion) => ({
    weight: typeof assertion.weight === 'number' ? assertion.weight : 1,
    checks: convert(assertion, context, depth),
  }));
  const all = parts.flatMap(({ checks }) => checks);
  if (typeof threshold !== 'number') return all;

  // A rubric, a set, or an assertion that was left out adds a score between 0 and 1 that is not known here.
  const weighed = parts.filter(({ weight }) => weight > 0);
  const hasSets = assertions.some(({ type }) => type === 'assert-set');
  const areAllImported = weighed.every(({ checks }) => checks.length > 0) && !hasUnchecked(all);
  const areBinary = !hasSets && areAllImported && criteriaOf(all).length === 0;
  if (areBinary && weighed.length <= MOST_UNDER_THRESHOLD && threshold <= 1) return meetThreshold(weighed, threshold);
  context.onLost(`the threshold ${threshold} (every check must pass instead)`);
  return all;
}

/** The weighted share of passes reaches the threshold unless all of some smallest set of assertions fail. */
function meetThreshold(parts: { weight: number; checks: Check[] }[], threshold: number): Check[] {
  type Parts = typeof parts;
  const weigh = (some: Parts): number => sum(some.map(({ weight }) => weight));
  const isFatal = (failed: Parts): boolean =>
    weigh(parts.filter((part) => !failed.includes(part))) / weigh(parts) < threshold;
  const subsets = parts.reduce<Parts[]>((sets, part) => [...sets, ...sets.map((set) => [...set, part])], [[]]);
  return subsets
    .filter((set) => isFatal(set) && !set.some((spared) => isFatal(set.filter((part) => part !== spared))))
    .flatMap((set) => (set.length === 1 ? set[0]!.checks : [anyOf(set.map(({ checks }) => allOf(checks)))]));
}

/** An assertion may be a `$ref` into the config, or a file of assertions. */
function resolve(assertion: unknown, { config, folder }: AssertionContext): Fields[] {
  if (isFileReference(assertion)) return listOf(folder.readData(assertion)).map(fieldsOf);
  const { $ref: reference, ...own } = fieldsOf(assertion);
  if (typeof reference !== 'string') return [own];
  const [file, pointer = ''] = reference.split('#');
  const steps = pointer.split('/').slice(1);
  const target = steps.reduce((value: unknown, step) => fieldsOf(value)[step], file ? folder.readData(file) : config);
  if (target === undefined) throw new RowError(`the "$ref" ${quote(reference)} leads nowhere.`);
  return listOf(target).map((each) => ({ ...fieldsOf(each), ...own }));
}

function convert(assertion: Fields, context: AssertionContext, depth: number): Check[] {
  const { type, metric, weight, transform } = assertion;
  if (typeof type !== 'string') throw new RowError('an assertion has no "type".');
  if (type === 'assert-set' && depth < DEEPEST_SET) return toChecks(assertion, context, depth + 1);
  // promptfoo passes an assertion with no weight, whatever the reply.
  if (weight === 0) return [];
  const baseType = type.replace(/^not-/, '');
  const recognised = baseType === 'javascript' ? readJavascript(assertion.value) : undefined;
  const converter = recognised ? () => recognised : CONVERTERS.get(baseType);
  if (!converter || transform) {
    context.onLost(converter ? `${quote(type)} with a transform` : quote(type));
    if (CALL_METRICS.includes(baseType)) return [];
    return [{ unchecked: `${type} assertion${converter ? ' with a transform' : ''}` }];
  }
  let checks: Check[];
  try {
    checks = converter(loadValue(assertion.value, context));
  } catch (error) {
    throw error instanceof RowError ? new RowError(`${quote(type)}: ${error.message}`) : error;
  }
  if (criteriaOf(checks).length > 0) {
    const settings = { ...context.options, ...assertion };
    const lost = ['threshold', 'rubricPrompt', 'factuality'].filter((name) => settings[name] !== undefined);
    for (const name of lost) {
      context.onLost(`the ${name} of ${quote(type)}`);
      checks.push({ unchecked: `${name} of the ${type} assertion` });
    }
  }
  if (type.startsWith('not-')) checks = [negate(allOf(checks))];
  const name = typeof metric === 'string' && render(metric, context.variables).trim();
  return name ? checks.map((check) => ('unchecked' in check ? check : { ...check, name })) : checks;
}

function loadValue(value: unknown, context: AssertionContext): unknown {
  const { folder, variables } = context;
  if (Array.isArray(value))
    return value.map((item: unknown) => (Array.isArray(item) ? item : loadValue(item, context)));
  if (typeof value !== 'string') return value;
  if (!isLoaded(value)) return render(value, variables);
  return isDataFile(value) ? folder.readData(value) : folder.readText(value).trim();
}

/** A name would no longer describe the check. */
function negate({ not, name: _name, ...check }: Check): Check {
  return not ? check : { ...check, not: true };
}

function anyOf(checks: Check[]): Check {
  return checks.length === 1 ? checks[0]! : { any_of: checks };
}

function allOf(checks: Check[]): Check {
  return negate(anyOf(checks.map(negate)));
}

function textIn(value: unknown): string {
  if (value === undefined || value === null || value === '') throw new RowError('it has no value.');
  if (typeof value === 'object') throw new RowError('its value must be a text.');
  return String(value as string);
}

function itemsIn(value: unknown): unknown[] {
  const unquote = (text: string): string => text.replace(/\\(["\\])|"(")/g, '$1$2');
  const items = Array.isArray(value)
    ? value
    : [...textIn(value).matchAll(LISTED_ITEM)].map(([, quoted, bare]) => bare?.trim() ?? unquote(quoted!));
  if (items.length === 0) throw new RowError('it has no value.');
  return items;
}

/** An object or a list is compared with the reply as JSON. */
function equals(value: unknown): Check {
  if (typeof value === 'object') return { json: { const: value as JsonObject } };
  return { equals: value === '' ? value : textIn(value) };
}

/** With no flags, so `^` and `$` match only at the ends of the reply. */
function matches(pattern: string): Check {
  try {
    RegExp(pattern);
  } catch {
    throw new RowError(`${quote(pattern)} is not a JavaScript pattern, so promptfoo fails every reply.`);
  }
  return { regex: pattern, flags: '' };
}

/** promptfoo counts any text between spaces, and a `words` check would not count a dash. */
function countsWords(value: unknown): Check {
  const { min, max } = isRecord(value) ? value : { min: Number(textIn(value)), max: Number(value) };
  const bounds = Object.entries({ min, max }).filter(([, bound]) => bound !== undefined);
  if (bounds.length > 0 && bounds.every(([, bound]) => Number.isInteger(bound))) {
    return { regex: '\\S+', ...Object.fromEntries(bounds) };
  }
  throw new RowError('its value must be a whole number, or have a "min" or a "max".');
}

function schemaIn(value: unknown): JsonObject {
  const schema = typeof value === 'string' ? parseYaml(value, 'its schema') : value;
  if (!isRecord(schema)) throw new RowError('its value must be a JSON Schema.');
  // promptfoo's validator takes OpenAPI's "nullable" for one more type.
  const standard = JSON.parse(JSON.stringify(schema), (_, part: unknown) => {
    if (!isRecord(part) || part.nullable !== true || part.type === undefined) return part;
    return { ...part, type: [...new Set([...listOf(part.type), 'null'])] };
  }) as JsonObject;
  const fault = findSchemaFault(standard);
  if (fault) throw new RowError(`its schema cannot be used: ${fault}.`);
  return standard;
}
