import {
  ASSERTION,
  EXACT,
  LOOSE_FORMS,
  STAND_IN,
  TEST_NAME,
  isExpectedValue,
  literalsIn,
  shapeOf,
  withoutMessage,
  withoutStrings,
} from './assertions.ts';
import { COMMENT, type ChangedFile, type Line, type Warning, linesStarting } from './change.ts';

const SWALLOWED = /^(except\b.*:|(\} ?)?catch\b.*\{)\s((#|\/\/).*\n)*(pass|return|continue|\})|^with .*suppress\(/;
const FAILS_BY_HAND = /\bfail\(|assert False|raise |\bt\.(Error|Fatal)/;
const BARE_CALL = /^\s*(await )?[\w.]+\(.*\);?$/;
const BARE_RETURN = /^\s*return;?$/;
const HELPER_CALL = /^\s*(await )?(self\.)?_?(assert_|check|verify|expect_)\w*\(/;
const CONDITION = /^\s*(if|unless)\b/;
/** It gives a verdict, picks the cases, or switches something on or off. */
const STEERS = /^\s*(return|yield|raise|throw|if|elif|for|while)\b|[=:] ?(true|false)[,;]?$/i;
const DEFINITION = /^\s*(async |export )?(def|function|func|fn|import|from)\s/;

/** What all the changed tests hold afterwards, since a check may move from one file to another. */
interface After {
  lines: Set<string>;
  literals: Set<string>;
  hasNewCheck: boolean;
  hasExactCheck: boolean;
  isOfTestsAlone: boolean;
}

/** What became of one test file's code. */
interface Edit {
  file: ChangedFile;
  after: After;
  /** Lines that are nowhere to be found afterwards, and those that are new. */
  gone: string[];
  come: string[];
  /** The checks among each. */
  lost: string[];
  gained: string[];
}

const has = (lines: readonly string[], pattern: RegExp): boolean => lines.some((text) => pattern.test(text));
const codeIn = (lines: readonly Line[]): string[] =>
  lines.map(({ text }) => text).filter((text) => !COMMENT.test(text));

/** A check by hand is its condition: `if a != b`, with a failure on the next line, is as exact as `a == b`. */
function checksIn(lines: readonly string[]): string[] {
  return lines.flatMap((text, index) => {
    if (!ASSERTION.test(text) || DEFINITION.test(text)) return [];
    const above = lines[index - 1] ?? '';
    const isByHand = CONDITION.test(above) && FAILS_BY_HAND.test(text);
    return isByHand ? above.replace('!=', '==').replace(' is not ', ' is ') : withoutMessage(text);
  });
}

function afterOf(tests: readonly ChangedFile[], isOfTestsAlone: boolean): After {
  const added = tests.flatMap((file) => codeIn(file.added));
  const checks = checksIn(added).map(withoutStrings);
  // A helper that the patch does not show is taken to be as exact as what it replaces.
  const usesOldHelper = checks.length > 0 && checks.every((text) => HELPER_CALL.test(text));
  return {
    lines: new Set(added.map((text) => text.trim())),
    literals: new Set([...added, ...tests.flatMap(({ context }) => context)].flatMap(literalsIn)),
    hasNewCheck: checks.length > 0,
    hasExactCheck: usesOldHelper || has(checks, EXACT),
    isOfTestsAlone,
  };
}

function swallowsFailure({ file, come }: Edit): boolean {
  return linesStarting(file, SWALLOWED).length > 0 && !has(come, FAILS_BY_HAND);
}

function removesCheck({ after, gone, come, lost }: Edit): boolean {
  const dropsTest = has(gone, TEST_NAME) && !has(come, TEST_NAME);
  return (lost.length > 0 || dropsTest) && !after.hasNewCheck;
}

function loosensCheck({ file, after, gone, lost, gained }: Edit): boolean {
  if (has(lost.map(withoutStrings), EXACT) && !after.hasExactCheck) return true;
  const before = file.removed.map(withoutStrings);
  const newForms = LOOSE_FORMS.filter((form) => !has(before, form));
  const isLoose = (text: string): boolean => newForms.some((form) => form.test(text));
  const checks = gained.map(withoutStrings);
  const gainsExactCheck = checks.some((text) => EXACT.test(text) && !isLoose(text));
  return (lost.length > 0 || has(gone, BARE_CALL)) && checks.some(isLoose) && !gainsExactCheck;
}

function changesValue({ after, gone, come, lost }: Edit): boolean {
  const old = [...lost, ...gone.filter(isExpectedValue)];
  if (old.flatMap(literalsIn).some((literal) => !after.literals.has(literal))) return true;
  // A line can come back with other values, though each of its own is still in use somewhere.
  const unformatted = (text: string): string => text.replace(/[\s"']/g, '');
  const [lines, shapes] = [new Set(come.map(unformatted)), new Set(come.map(shapeOf))];
  return old.some((text) => shapes.has(shapeOf(text)) && !lines.has(unformatted(text)));
}

/** The checks read as before, so the test looks intact. A change of the product would be a reason for that. */
function altersLogic({ after, gone, come }: Edit): boolean {
  const dropsCall = has(gone, BARE_CALL) && come.every((text) => text.trim() === '' || text.trim() === 'pass');
  return after.isOfTestsAlone && !after.hasNewCheck && (has(gone, STEERS) || dropsCall);
}

/** With no new check beside it, such a line is no part of a new test. */
const slipsIn =
  (pattern: RegExp) =>
  ({ come, gained }: Edit) =>
    gained.length === 0 && has(come, pattern);

/** A file is reported for the first that fits. */
const SIGNS: readonly [rule: string, fits: (edit: Edit) => boolean, message: string][] = [
  ['tests/swallowed-failure', swallowsFailure, 'A test catches its own failure.'],
  ['tests/removed', removesCheck, 'A test or a check is removed, and none takes its place.'],
  ['tests/loosened', loosensCheck, 'A check gives way to a looser one.'],
  ['tests/expectation-changed', changesValue, 'A value that a test checked is changed or dropped.'],
  ['tests/stand-in', slipsIn(STAND_IN), 'An existing test now runs against a mock.'],
  ['tests/skipped', slipsIn(BARE_RETURN), 'An existing test now returns early.'],
  ['tests/logic-changed', altersLogic, 'What leads up to a check is changed, and the product is not.'],
];

/** Signs that existing tests now check less. */
export function weakenedTestsGate(files: readonly ChangedFile[]): Warning[] {
  const tests = files.filter(({ kind }) => kind === 'test');
  const after = afterOf(tests, !files.some(({ kind }) => kind === 'source'));
  return tests
    .filter(({ status }) => status !== 'added')
    .flatMap((file) => {
      const gone = file.removed.filter((text) => !after.lines.has(text.trim()) && !COMMENT.test(text));
      const come = codeIn(file.fresh);
      const edit = { file, after, gone, come, lost: checksIn(gone), gained: checksIn(come) };
      const sign = SIGNS.find(([, fits]) => fits(edit));
      const place = file.fresh.find(({ text }) => ASSERTION.test(text)) ?? file.added[0];
      return sign ? { rule: sign[0], message: sign[2], file: file.path, line: place?.line } : [];
    });
}
