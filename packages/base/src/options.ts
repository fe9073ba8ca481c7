// An option is declared once, as a schema under its name. That gives its type, its checks and its name in the library.
import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { SwarphError } from './errors.ts';
import type { Env } from './home.ts';
import { quote } from './text.ts';
import { isRecord } from './values.ts';

/** A named type, so that other packages' declarations need no path into zod. */
export interface OptionSchema<Value> extends z.ZodMiniType<Value> {}

/** Schemas by the names of their options. Spread one into another to share options. */
export type OptionSchemas = Record<string, z.ZodMiniType>;

export type OptionsOf<Schemas extends OptionSchemas> = { [Name in keyof Schemas]?: z.output<Schemas[Name]> };

interface NumberRange {
  isWhole?: boolean;
  least: number;
  most: number;
}

/** `flag` names the option in a message, since most people meet it on the command line. */
export function numberIn(flag: string, { isWhole, least, most }: NumberRange): OptionSchema<number> {
  const isNumber = isWhole ? Number.isInteger : Number.isFinite;
  return z.custom<number>((value) => isNumber(value) && Number(value) >= least && Number(value) <= most, {
    error: ({ input }) =>
      `${flag} must be a ${isWhole ? 'whole ' : ''}number from ${least} to ${most}, not ${quote(input)}.`,
    params: { namesItsOption: true },
  });
}

export function callback<Signature>(): OptionSchema<Signature> {
  return z.custom<Signature>((value) => typeof value === 'function', 'expected a function');
}

export const textList: OptionSchema<readonly string[]> = z.array(z.string());

/** What long work takes from the program that runs it. */
export const hostOptions = {
  /** Where keys, proxies and `SWARPH_HOME` are read. The default is `process.env`. */
  env: z.custom<Env>(isRecord, 'expected an object'),
  /** Ends the work at once. What has finished is kept. */
  signal: z.custom<AbortSignal>((value) => isRecord(value) && 'aborted' in value, 'expected an AbortSignal'),
  /** Gets each warning as it arises. The report lists them too. */
  onWarning: callback<(message: string) => void>(),
};

/** Checks the options that are declared and given. Any others are left alone. */
export function checkOptions<Schemas extends OptionSchemas>(schemas: Schemas, options: OptionsOf<Schemas>): void {
  for (const [name, schema] of Object.entries(schemas)) {
    if (options[name] === undefined) continue;
    const issue = schema.safeParse(options[name], { error: (found) => en().localeError(found) }).error?.issues[0];
    if (!issue) continue;
    if (issue.code === 'custom' && issue.params?.namesItsOption) throw new SwarphError(issue.message);
    throw new SwarphError(`the option ${name} is not valid: ${issue.message.replace(/^Invalid \w+: /, '')}.`);
  }
}

/** For one number that is no option of the library's. */
export function refuseOutOfRange(flag: string, value: number | undefined, range: NumberRange): void {
  checkOptions({ value: numberIn(flag, range) }, { value });
}
