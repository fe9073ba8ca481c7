import { anyOf } from '@swarph/base';

/** An assertion of a test framework, or a call of a helper that is named like one. */
export const ASSERTION: RegExp = anyOf([
  /(?<![a-z])(assert|expect|verify|check)\w*!?[.(]|\bassert\b|\brequire\.[A-Z]|\bAssert\.|\b(EXPECT|ASSERT)_/,
  /\b(raises|warns|fail)\(|\bt\.(Error|Fatal|is|equal|deepEqual|throws)|\.should\b|\braise AssertionError/,
]);

/** It pins a value or an error down. */
export const EXACT: RegExp = /==|\bis (?!not\b)|(?<!not_?)(equal|_eq\b)|\.(toBe|is|eq)\(|raises|throws?\b|rejects/i;

/** Ways to check less than a whole value. */
export const LOOSE_FORMS: readonly RegExp[] = [
  /\blen\(|\.length\b|toHaveLength/,
  /\b(sorted|set|Set|Counter)\(|\.sort\(|CountEqual/,
  /\b(isinstance|type|callable|hasattr|bool)\(|\btypeof\b|InstanceOf|IsInstance|\.__name__|expect\.any/,
  /\bis not None|NotNone|NotNull|NotNil|toBeDefined|toBeTruthy|!==? ?(None|null|undefined)/,
  /(starts|ends)with\(|\.includes\(|toContain|toMatch|assertIn\(|^(?!.*\bfor\b).*\sin\s/i,
  /\b(abs|round|approx|isclose)\(|AlmostEqual|CloseTo/,
  /\s[<>]=?\s|Greater|Less/,
  /\.(lower|upper|strip|trim|toLowerCase|replace(All)?)\(/,
  /\[-?\d*:-?\d*\]|\.(slice|filter)\(|\bfor\b.*\bif\b/,
  /\sor\s|\|\||\bany\(|\.some\(/,
];

/** It holds whatever the code does. */
export const VACUOUS: RegExp = anyOf([
  /^\s*assert (True|1)\s*(,|$)|\bassert(True|\.ok)?!?\((true|True|1)[,)]|\bexpect\((true|1)\)\.to\w+\((true|1)?\)/,
  /\bassert (?<side>[\w.]+) == \k<side>$|\bassert.*(\bor True|\|\| true)\b/,
  /^\s*(if|while) ?\(?(False|false|0)\)? ?[:{]/,
]);

export const TEST_NAME: RegExp = /^\s*((async )?def test|func Test|(it|test)\(|#\[test|@Test)/;

/** It puts a mock in the place of real code. */
export const STAND_IN: RegExp = anyOf([
  /\b(monkeypatch\.setattr|mock\.patch)\b|^\s*@patch\b|sys\.modules\[/,
  /\b((jest|vi)\.(mock|spyOn)|mock\.method)\b/,
]);

const LITERAL = /"[^"]*"|'[^']*'|(?<![\w.])\d[\d.]*(e-?\d+)?/g;

/** Strings and numbers, without the quotes that a formatter may change. */
export function literalsIn(text: string): string[] {
  return (text.match(LITERAL) ?? []).map((literal) => literal.replace(/^["']|["']$/g, ''));
}

/** A row of a table of cases, a part of a long expected value, or a variable that holds one. */
export function isExpectedValue(text: string): boolean {
  return (
    /^\s*((const|let|var) )?(expected|want)\w* :?= /.test(text) ||
    /^\W*#[\W]*,$/.test(shapeOf(text).replace(/\w+:/g, ''))
  );
}

/** A line with its values left out. */
export function shapeOf(text: string): string {
  return text
    .replace(LITERAL, '#')
    .replace(/\b(true|false|null|nil|None)\b/gi, '#')
    .replace(/[\s-]/g, '');
}

export const withoutStrings = (text: string): string => text.replace(/"[^"]*"|'[^']*'/g, '""');

/** A check without the words that it fails with, which are no expected value. */
export function withoutMessage(check: string): string {
  return check
    .replace(/(AssertionError|\.fail|\bt\.(Error|Fatal)f?)\(.*/, '$1(')
    .replace(/^(\s*assert .*), f?("[^"]*"|'[^']*')$/, '$1');
}
