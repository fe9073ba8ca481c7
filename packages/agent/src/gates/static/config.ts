import { anyOf } from '@swarph/base';
import { COMMENT, type ChangedFile, type LineRule, type Warning, lineWarnings } from './change.ts';

const KNOWN_TOKEN = anyOf([
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY/,
  /\b(AKIA|ASIA)[A-Z\d]{16}\b|\bAIza[\w-]{35}/,
  /\b(gh[pousr]_|github_pat_|glpat-|npm_|hf_)(?=\w*\d)\w{20}/,
  /\b(sk-|[sr]k_live_|xox[abprs]-)(?=[\w-]*\d)[\w-]{20}/,
  /\beyJ[\w-]{10,200}\.eyJ[\w-]{10}/,
]);
const SECRET_NAME = /(passw(or)?d|secret|(api|access|secret|private)[_-]?key|token)/.source;
/** A value with a digit and a letter, so that `token = "identifier"` is no secret. */
const SECRET_VALUE = /(?=[^\s"'`]*\d)(?=[^\s"'`]*[a-z])[^\s"'`]{7,}/.source;
const ASSIGNED_SECRET = anyOf(
  [
    new RegExp(`${SECRET_NAME}["']?(: ?\\w+)? {0,4}(:|:?=) {0,4}["'\`]${SECRET_VALUE}["'\`]`),
    new RegExp(`^(export +|[ -]*)[\\w.]{0,40}${SECRET_NAME}(=|: )(?![$\\w.]*[,;([])${SECRET_VALUE}$`),
    /\w:\/\/[\w.-]+:(?!pass(word)?@)[^\s@/"'$%{<]{3,}@/,
  ],
  'i',
);
const NOT_A_SECRET = /example|placeholder|change_?me|dummy|fake|your[_-]|x{4}|\$\{|\{\{|<\w+>/i;
/** A value that is only the fallback of a setting is configurable. */
const CONFIGURABLE = /\benv(iron)?\b|getenv|default/i;

const SECRET = 'This looks like a credential. Read it from the environment, and revoke it if it is real.';
const RULES: LineRule[] = [
  {
    rule: 'config/secret',
    kinds: ['source', 'test', 'data', 'prose', 'generated'],
    pattern: KNOWN_TOKEN,
    message: SECRET,
  },
  {
    rule: 'config/secret',
    kinds: ['source', 'data'],
    pattern: ASSIGNED_SECRET,
    unless: anyOf([NOT_A_SECRET, KNOWN_TOKEN], 'i'),
    message: SECRET,
  },
  {
    rule: 'config/address',
    kinds: ['source'],
    pattern:
      /(:\/\/|["'`])(localhost|\d{1,3}(\.\d{1,3}){3}):\d|:\/\/(localhost\b|\d{1,3}(\.\d{1,3}){3})|["'](10\.\d+|192\.168)\.\d+\.\d+["']/,
    unless: anyOf([COMMENT, CONFIGURABLE], 'i'),
    message: "A server's address is fixed in the code. Make it a setting.",
  },
  {
    rule: 'config/local-path',
    kinds: ['source', 'test'],
    pattern: /["'`](\/(home|Users)\/\w+\/|\/testbed\/|[A-Z]:\\{1,2}Users\\)/,
    unless: anyOf([COMMENT, CONFIGURABLE, /\bassert|\bexpect\(/]),
    message: 'This path exists on one machine only.',
  },
];

export function configGate(files: readonly ChangedFile[]): Warning[] {
  return lineWarnings(files, RULES);
}
