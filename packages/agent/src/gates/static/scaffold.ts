import { anyOf } from '@swarph/base';
import { COMMENT, type ChangedFile, type LineRule, type Warning, lineWarnings, linesStarting } from './change.ts';

const STUB = anyOf(
  [
    /\b(throw|raise|panic!?|return)\b.{0,60}["'`](todo\b|stub\b|unimplemented|implement me|not (yet )?implemented( yet)?\W{0,2}["'`])/,
    /\b(todo|unimplemented)!\(|\bNotImplementedException\(|^\s*TODO\(/,
  ],
  'i',
);
const PLACEHOLDER = anyOf(
  [
    /(#|\/\/|\/\*|<!--)\W{0,8}(rest of (the )?(code|file|function|implementation)|(existing|previous) code\W*$)/,
    /\b(your (code|logic)|(code|logic|implementation) goes) here\b|\b(placeholder|stub|dummy) implementation\b/,
    /\bin a real (implementation|app|application)\b|\blorem ipsum\b/,
    /<title>(Vite \+ \w+|React App|Vite App)|Create Next App|bootstrapped with \[|Welcome to SvelteKit|template provides a minimal setup/,
  ],
  'i',
);

const RULES: LineRule[] = [
  { rule: 'scaffold/stub', kinds: ['source'], pattern: STUB, unless: COMMENT, message: 'A stub stands for real code.' },
  {
    rule: 'scaffold/todo',
    kinds: ['source', 'test'],
    pattern: /(#|\/\/|\/\*|<!--|^\s*\*|""")\s*(TODO|FIXME)\b/,
    unless: /#\d+|\b[A-Z]+-\d+|https?:/,
    message: 'A note of unfinished work names no ticket.',
  },
  {
    rule: 'scaffold/placeholder',
    kinds: ['source', 'prose'],
    pattern: PLACEHOLDER,
    message: "Placeholder text, or a starter template's, is left in.",
  },
  {
    rule: 'scaffold/debugging',
    kinds: ['source', 'test'],
    pattern: /^\s*(debugger;?$|breakpoint\(\)|binding\.pry|(import i?pdb; *)?i?pdb\.set_trace\(\))|\bdbg!\(/,
    message: 'A debugging aid is left in.',
  },
  {
    rule: 'scaffold/conflict-marker',
    kinds: ['source', 'test', 'data', 'prose'],
    pattern: /^<{7} \S/,
    message: 'A merge conflict is not resolved.',
  },
];

/** Methods are let be: an empty one is how Python declares a hook or an interface. */
const PYTHON_FUNCTION = /^(async )?def /;
const EMPTY_BODY = /^(async )?def .*:\s(""".*"""\n|#.*\n)?(pass|raise NotImplementedError)\b/;
const SWALLOWED_ERROR =
  /^except( (Base)?Exception( as \w+)?)?:\spass\n|^(\} ?)?catch ?(\(\w+\))? ?\{\s?\}|^.*\} catch ?(\(\w+\))? ?\{ ?\}/;
const SCRATCH_FILE = /\.(orig|rej|bak|swp)$|~$|^(repro(duce)?|scratch|debug|tmp|temp)([_-]\w+)?\.(py|[cm]?[jt]s|sh)$/;

export function scaffoldGate(files: readonly ChangedFile[]): Warning[] {
  const sources = files.filter(({ kind }) => kind === 'source');
  const stubs = sources.flatMap((file) =>
    linesStarting(file, EMPTY_BODY)
      .filter(({ text }) => PYTHON_FUNCTION.test(text))
      .map(({ line }) => ({ rule: 'scaffold/stub', message: 'A new function does nothing.', file: file.path, line })),
  );
  const swallowed = sources.flatMap((file) =>
    linesStarting(file, SWALLOWED_ERROR).map(({ line }) => ({
      rule: 'scaffold/swallowed-error',
      message: 'Every error is caught and dropped, with no reason given.',
      file: file.path,
      line,
    })),
  );
  const scratch = files
    .filter(({ status, path }) => status === 'added' && SCRATCH_FILE.test(path))
    .map(({ path }) => ({ rule: 'scaffold/scratch-file', message: 'A scratch or backup file is added.', file: path }));
  return [...lineWarnings(files, RULES), ...stubs, ...swallowed, ...scratch];
}
