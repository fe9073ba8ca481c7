// The simplest `javascript` assertions are recognised by their text, and never run.
import type { Check } from '@swarph/engine';

/** Such as `output.length < 280`. */
const LENGTH = /^output\.length *([<>])(=?) *(\d{1,6})$/;
/** Such as `!output.toLowerCase().includes('sorry')`, with no escape in the text. */
const INCLUDES = /^(!?)output(\.toLowerCase\(\))?\.includes\((?:'([^'\\]+)'|"([^"\\]+)")\)$/;

/** The checks that mean just what the code does, if it is such tests joined by `&&` alone or by `||` alone. */
export function readJavascript(code: unknown): Check[] | undefined {
  if (typeof code !== 'string') return undefined;
  const expression = code.trim().replace(/;$/, '');
  // Several lines are a function's body, and braces may be a variable of the template.
  if (/[\n{]/.test(expression)) return undefined;
  const isEither = expression.includes('||');
  const checks = expression.split(isEither ? '||' : '&&').map((part) => readTest(part.trim()));
  if (!checks.every((check) => check !== undefined)) return undefined;
  return isEither ? [{ any_of: checks }] : checks;
}

function readTest(code: string): Check | undefined {
  const [, sign, orEqual, limit] = LENGTH.exec(code) ?? [];
  if (sign) {
    // "Less than" is the negation of "at least".
    const least = Number(limit) + Number((sign === '<') === Boolean(orEqual));
    return { regex: `^[\\s\\S]{${least}}`, flags: '', ...(sign === '<' && { not: true }), name: code };
  }
  const [, not, lowers, single, double] = INCLUDES.exec(code) ?? [];
  const text = single ?? double;
  if (text === undefined || (lowers && text !== text.toLowerCase())) return undefined;
  return { contains: text, ...(lowers && { ignore_case: true }), ...(not && { not: true }) };
}
