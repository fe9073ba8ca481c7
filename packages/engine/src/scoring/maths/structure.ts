import { variablesOf } from './evaluate.ts';
import { type Formula, call, operandsOf } from './parse-latex.ts';

/** What a formula represents. `(1, 2)` is a tuple whose brackets are `()`, whether it means a point or an interval. */
export type Structure =
  | { kind: 'value'; formula: Formula }
  | { kind: 'tuple'; brackets: string; items: Structure[] }
  /** A `list` has no brackets, and a `set` has braces. */
  | { kind: 'list' | 'set' | 'union'; items: Structure[] }
  /** An inequality is turned so that its left side is the lesser. */
  | { kind: 'relation'; operator: string; left: Formula; right: Formula };

const INFINITY: Formula = { kind: 'symbol', name: 'PositiveInfinity' };
const MINUS_INFINITY = call('Negate', INFINITY);
const INEQUALITIES = new Map([
  ['Less', { operator: '<', isTurned: false }],
  ['LessEqual', { operator: '<=', isTurned: false }],
  ['Greater', { operator: '<', isTurned: true }],
  ['GreaterEqual', { operator: '<=', isTurned: true }],
]);

export function structureOf(formula: Formula): Structure {
  if (formula.kind === 'symbol' && formula.name === 'EmptySet') return { kind: 'set', items: [] };
  if (formula.kind === 'symbol' && formula.name === 'RealNumbers') return tupleOf('()', [MINUS_INFINITY, INFINITY]);
  if (formula.kind === 'symbol' && formula.name === 'NegativeInfinity') return structureOf(MINUS_INFINITY);
  return (formula.kind === 'call' && compoundOf(formula.operator, formula.operands)) || { kind: 'value', formula };
}

function compoundOf(operator: string, operands: Formula[]): Structure | null {
  const [first, second] = operands;
  if (!first) return null;
  if (operator === 'Delimiter') return delimitedOf(first, second);
  if (operator === 'Set') return { kind: 'set', items: operands.map(structureOf) };
  if (operator === 'Matrix') return matrixOf(operandsOf(first, 'List') ?? []);
  if (!second) return null;
  if (operator === 'List') return tupleOf('[]', operands);
  if (operator === 'Tuple' || operator === 'AngleBracket') return tupleOf('()', operands);
  if (operator === 'Interval') return intervalOf(first, second);
  if (operator === 'Element') return structureOf(second);
  if (operator === 'Union') return { kind: 'union', items: operands.map(structureOf).flatMap(partsOfUnion) };
  if (operator === 'Colon' && operandsOf(second, 'Colon')) return tupleOf(':', [first, ...termsOfRatio(second)]);
  if (operator === 'NotEqual') return { kind: 'relation', operator: '!=', left: first, right: second };
  if (operator === 'Equal')
    return { kind: 'relation', operator: '=', left: first, right: lastSideOf(operands.at(-1)!) };
  return INEQUALITIES.has(operator) ? inequalityOf(call(operator, ...operands)) : null;
}

function tupleOf(brackets: string, items: Formula[]): Structure {
  return { kind: 'tuple', brackets, items: items.map(structureOf) };
}

function delimitedOf(body: Formula, marks: Formula | undefined): Structure {
  const items = operandsOf(body, 'Sequence');
  if (!items) return structureOf(body);
  const hasBrackets = marks?.kind !== 'symbol' || /[([]/.test(marks.name);
  return hasBrackets ? tupleOf('()', items) : { kind: 'list', items: items.map(structureOf) };
}

function intervalOf(start: Formula, end: Formula): Structure {
  const [openStart, openEnd] = [operandsOf(start, 'Open')?.[0], operandsOf(end, 'Open')?.[0]];
  return tupleOf((openStart ? '(' : '[') + (openEnd ? ')' : ']'), [openStart ?? start, openEnd ?? end]);
}

function matrixOf(rows: Formula[]): Structure {
  const cells = rows.map((row) => operandsOf(row, 'List') ?? [row]);
  if (cells.length === 1 || cells.every((row) => row.length === 1)) return tupleOf('matrix', cells.flat());
  return { kind: 'tuple', brackets: 'matrix', items: cells.map((row) => tupleOf('matrix', row)) };
}

function partsOfUnion(structure: Structure): Structure[] {
  return structure.kind === 'union' ? structure.items : [structure];
}

function termsOfRatio(formula: Formula): Formula[] {
  return operandsOf(formula, 'Colon')?.flatMap(termsOfRatio) ?? [formula];
}

function lastSideOf(formula: Formula): Formula {
  const last = operandsOf(formula, 'Equal')?.at(-1);
  return last ? lastSideOf(last) : formula;
}

type Relation = Extract<Structure, { kind: 'relation' }>;

/** `1 < x <= 3` is two inequalities. */
function linksOf(formula: Formula): Relation[] {
  const sign = formula.kind === 'call' ? INEQUALITIES.get(formula.operator) : undefined;
  if (!sign || formula.kind !== 'call') return [];
  const links = formula.operands.slice(1).map((next, at): Relation => {
    const sides = [outerSideOf(formula.operands[at]!, -1), outerSideOf(next, 0)] as const;
    return {
      kind: 'relation',
      operator: sign.operator,
      left: sides[sign.isTurned ? 1 : 0],
      right: sides[sign.isTurned ? 0 : 1],
    };
  });
  return [...formula.operands.flatMap(linksOf), ...links];
}

function outerSideOf(formula: Formula, end: 0 | -1): Formula {
  if (formula.kind !== 'call' || !INEQUALITIES.has(formula.operator)) return formula;
  const side = formula.operands.at(end);
  return side ? outerSideOf(side, end) : formula;
}

/** Constant bounds on one variable are an interval. */
function inequalityOf(formula: Formula): Structure {
  const links = linksOf(formula);
  const isBound = (variable: Formula, bound: Formula): boolean =>
    variable.kind === 'symbol' && variablesOf(variable).length === 1 && variablesOf(bound).length === 0;
  const lower = links.find(({ left, right }) => isBound(right, left));
  const upper = links.find(({ left, right }) => isBound(left, right));
  if (links.length !== [lower, upper].filter(Boolean).length) {
    return links.length === 1 ? links[0]! : { kind: 'set', items: links };
  }
  const brackets = (lower?.operator === '<=' ? '[' : '(') + (upper?.operator === '<=' ? ']' : ')');
  return tupleOf(brackets, [lower?.left ?? MINUS_INFINITY, upper?.right ?? INFINITY]);
}
