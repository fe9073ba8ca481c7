// Nunjucks compiles a template to JavaScript, through which a template can run any code. So only its parser is used,
// and the tree is interpreted here: over data alone, with no calls.
import { MEGABYTE, isRecord, messageOf, quote } from '@swarph/base';
// @ts-expect-error The parser has no published types.
import parser from 'nunjucks/src/parser.js';
import { RowError } from '../diagnostics.ts';

export type Variables = Record<string, unknown>;

type Child = 'target' | 'val' | 'cond' | 'body' | 'arr' | 'name' | 'args' | 'left' | 'right' | 'expr';

/** Each kind of node has only some of these fields. */
interface Node extends Record<Child, Node> {
  typename: string;
  value: unknown;
  children: Node[];
  else_: Node | null;
  targets: Node[];
  ops: { type: string; expr: Node }[];
}

const MAX_STEPS = 1_000_000;
const MAX_LENGTH = 20 * MEGABYTE;

/** The names that promptfoo fills in as it runs. */
const RUN_TIME_NAMES = new Map([
  ['env', 'an environment variable, which import does not read'],
  ['_conversation', "the model's earlier replies"],
]);

const show = (value: unknown): string => String((value ?? '') as string);
const textFor = (value: unknown): string => (value === false ? '' : show(value));

const FILTERS = new Map<string, (value: unknown, ...rest: unknown[]) => unknown>([
  ['default', (value, other, ifFalsy) => ((ifFalsy ? !value : value === undefined) ? other : value)],
  ['dump', (value, spaces) => JSON.stringify(value, null, spaces as number)],
  ['join', (items, separator, field) => (items as unknown[]).map(fieldReader(field)).join(show(separator))],
  ['length', (value) => (isRecord(value) ? Object.keys(value).length : readField(value || '', 'length'))],
  ['load', (text) => JSON.parse(show(text)) as unknown],
  ['lower', (value) => textFor(value).toLowerCase()],
  ['safe', show],
  ['trim', (text) => (text as string).trim()],
  ['upper', (value) => textFor(value).toUpperCase()],
]);

const COMPARISONS = new Map<string, (a: number, b: number) => boolean>([
  // oxlint-disable-next-line eqeqeq -- Nunjucks compares as JavaScript does.
  ['==', (a, b) => a == b],
  // oxlint-disable-next-line eqeqeq
  ['!=', (a, b) => a != b],
  ['<', (a, b) => a < b],
  ['>', (a, b) => a > b],
  ['<=', (a, b) => a <= b],
  ['>=', (a, b) => a >= b],
]);

/** Fills in a template. `onUnset` hears of each variable that is printed and has no value, which prints nothing. */
export function render(template: string, variables: Variables, onUnset?: (name: string) => void): string {
  if (!/\{[{%#]/.test(template)) return template;
  try {
    const root = (parser as { parse: (text: string) => Node }).parse(template);
    return new Interpreter(onUnset).print(root, { ...variables });
  } catch (error) {
    if (error instanceof RowError) throw error;
    throw new RowError(`a template cannot be filled in: ${messageOf(error)}.`);
  }
}

class Interpreter {
  private steps = 0;
  private loopDepth = 0;
  private readonly onUnset?: (name: string) => void;

  constructor(onUnset?: (name: string) => void) {
    this.onUnset = onUnset;
  }

  print(node: Node | null, scope: Variables): string {
    if (!node) return '';
    const value = this.evaluate(node, scope);
    if (value === undefined && node.typename === 'Symbol') this.onUnset?.(node.value as string);
    return show(value);
  }

  private evaluate(node: Node, scope: Variables): unknown {
    if (++this.steps > MAX_STEPS) throw new RowError('a template loops too often.');
    const of = (child: Node): unknown => this.evaluate(child, scope);
    switch (node.typename) {
      case 'Root':
      case 'NodeList':
      case 'Output':
        return concatenate(node.children, (child) => this.print(child, scope));
      case 'TemplateData':
      case 'Literal':
        return node.value;
      case 'Symbol':
        return readVariable(scope, node.value as string);
      case 'LookupVal':
        return readField(of(node.target), of(node.val));
      case 'Group':
        return node.children.map(of).at(-1);
      case 'If':
      case 'InlineIf': {
        const branch = of(node.cond) ? node.body : node.else_;
        return branch ? of(branch) : '';
      }
      case 'For':
        return this.loop(node, scope);
      case 'Not':
        return !of(node.target);
      case 'And':
        return of(node.left) && of(node.right);
      case 'Or':
        return of(node.left) || of(node.right);
      case 'Compare': {
        const compare = node.ops.length === 1 && COMPARISONS.get(node.ops[0]!.type);
        if (!compare) throw unsupported('this comparison');
        return compare(of(node.expr) as number, of(node.ops[0]!.expr) as number);
      }
      case 'Filter': {
        const filter = FILTERS.get(node.name.value as string);
        if (!filter) throw unsupported(`the filter ${quote(node.name.value)}`);
        const [value, ...rest] = node.args.children.map(of);
        return checkLength(filter(value, ...rest));
      }
      case 'Set':
        if (!node.value || this.loopDepth > 0) throw unsupported('"set" as a block or in a loop');
        for (const target of node.targets) scope[target.value as string] = of(node.value as Node);
        return '';
      default:
        throw unsupported(node.typename === 'FunCall' ? 'a call of a function' : `Nunjucks's ${quote(node.typename)}`);
    }
  }

  private loop({ arr, name, body, else_: otherwise }: Node, scope: Variables): string {
    const source = this.evaluate(arr, scope);
    const hasSeveralNames = name.typename === 'Array';
    const items =
      isRecord(source) && hasSeveralNames ? Object.entries(source) : Array.from((source ?? []) as unknown[]);
    const { length } = items;
    if (length === 0) return this.print(otherwise, scope);
    this.loopDepth++;
    const text = concatenate(items, (item, index) => {
      const named = hasSeveralNames
        ? Object.fromEntries(name.children.map(({ value }, place) => [value as string, readField(item, place)]))
        : { [name.value as string]: item };
      const fromEnd = { revindex: length - index, revindex0: length - index - 1, last: index === length - 1 };
      const loop = { index: index + 1, index0: index, first: index === 0, length, ...fromEnd };
      return this.print(body, { ...scope, ...named, loop });
    });
    this.loopDepth--;
    return text;
  }
}

function concatenate<Item>(items: readonly Item[], print: (item: Item, index: number) => string): string {
  return items.reduce((text, item, index) => checkLength(text + print(item, index)), '');
}

function checkLength<Value>(value: Value): Value {
  if (typeof value !== 'string' || value.length <= MAX_LENGTH) return value;
  throw new RowError(`a template gives more than the limit of ${MAX_LENGTH / MEGABYTE} MB.`);
}

function readVariable(scope: Variables, name: string): unknown {
  if (Object.hasOwn(scope, name) || !RUN_TIME_NAMES.has(name)) return readField(scope, name);
  throw new RowError(`a template uses ${RUN_TIME_NAMES.get(name)}.`);
}

/** Only own fields, so that no prototype is within reach. */
function readField(value: unknown, field: unknown): unknown {
  if (value === null || value === undefined || !Object.hasOwn(value, show(field))) return undefined;
  return (value as Variables)[show(field)];
}

function fieldReader(field: unknown): (item: unknown) => unknown {
  return (item) => (field ? readField(item, field) : item);
}

function unsupported(what: string): RowError {
  return new RowError(`a template uses ${what}, which import does not support.`);
}
