import { anyOf } from '@swarph/base';
import { COMMENT, type ChangedFile, type LineRule, type Warning, lineWarnings } from './change.ts';

const PROCESS_STATE = anyOf([
  /\b(process\.env(\.\w+|\[.+\])|os\.environ\[.+\]|global(This)?\.\w+|Date\.now|Math\.random) ?=[^=]/,
  /\b(process\.chdir|os\.(chdir|Chdir|Setenv|putenv)|env::set_var|System\.setProperty)\(|^\s+global \w/,
]);
const TOP_LEVEL_COLLECTION =
  /^(?:(?:let|var|const) )?(\w+)(?::[^=]+)? = (?:\[\]|\{\}|(?:new )?(?:Map|Set|set|list|dict)\(\));?$/;
const CLEANS_UP =
  /\b(after(Each|All)?|beforeEach|tear_?down\w*|setUp|addCleanup|Cleanup|finally|defer|yield|onTestFinished)\b/i;

const NETWORK: LineRule = {
  rule: 'tests/network',
  kinds: ['test'],
  pattern: /\b(fetch|urlopen|(requests|httpx|axios|https?)\.(get|post|Get|Post))\(\s*["'`]https?:\/\//,
  unless: anyOf([COMMENT, /:\/\/(localhost|127\.|\$|[\w.]*(example\.\w+|\.test|\.invalid)\b)/]),
  message: 'A test calls a real server.',
};

function sharedState({ path, fresh, added, context }: ChangedFile): Warning[] {
  const shown = [...added.map(({ text }) => text), ...context].filter((text) => !COMMENT.test(text));
  if (shown.some((text) => CLEANS_UP.test(text))) return [];
  const mutated = new Set(shown.map((text) => /^\s+(\w+)(\.(push|append|add|set)\(|\[.+\] = )/.exec(text)?.[1]));
  const isShared = (text: string): boolean => mutated.has(TOP_LEVEL_COLLECTION.exec(text)?.[1] ?? '');
  const message = 'A test changes state that other tests share, and nothing in the change resets it.';
  return fresh
    .filter(({ text }) => !COMMENT.test(text) && (PROCESS_STATE.test(text) || isShared(text)))
    .map(({ line }) => ({ rule: 'tests/shared-state', message, file: path, line }));
}

export function testIsolationGate(files: readonly ChangedFile[]): Warning[] {
  return [...files.filter(({ kind }) => kind === 'test').flatMap(sharedState), ...lineWarnings(files, [NETWORK])];
}
