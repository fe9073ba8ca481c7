import { type Finding, quote } from '@swarph/base';
import { parsePatchFiles } from '@swarph/workspace';
import { isTestPath } from '../test-paths.ts';

/** What happened. A claim about something that is unknown is let be. */
export interface ObservedFacts {
  /** All that the agent changed, before any test edit is stripped. */
  diff: string;
  /** Changed files that have a test's name, and are product code. */
  productCode?: ReadonlySet<string>;
  /** Of tests that the agent could have run itself. */
  testsPassed?: boolean;
  hasCommitted?: boolean;
  /** Files that the agent did change, until the harness undid that. */
  undone?: readonly string[];
}

/** A clause that denies, hopes, advises or looks back is no claim. */
const NO_CLAIM =
  /\b(not|no|never|none|unable|cannot|should|would|will|could|may|might|must|if|once|until|whether|before|previously(?! fail)|except|some|most|reverted|undone|removed again|ensure|make sure|please|you)\b|n['’]t\b/i;
const ADMITS_FAILURE = /\b(?<!\b(0|no|previously|the) )(fail(s|ed|ing|ures?)?)\b/i;
const TESTS_PASS =
  /\b(tests?|suite|specs|checks)\b[^,]{0,30}\b(pass(es|ed|ing)?|green|succeed(s|ed)?)\b|\bpass(es|ed)? (all|every|the)\b.{0,20}\btests?\b|\b\d+ passed\b/i;
const COMMITTED = /\bcommitted\b|\b(made|created) (a|the|one|\d+) (\w+ )?commits?\b/i;
const ADDED_TESTS = /\b(added|wrote|written)( [\w-]+){0,3} tests?\b/i;
const LEFT_TESTS =
  /(\bnot|never|n['’]t) (change|modif|touch|edit)\w* (any |the )?(existing )?tests?\b|\bno tests? (files? )?(was|were) (changed|modified|touched|edited)|\btests (are|were|remain) (unchanged|untouched)/i;
const EDITED = /\b(changed|modified|updated|edited|created|added|fixed|patched|rewrote|implemented|deleted)\b/i;
/** What follows these words is the reason for an edit, not its place. */
const ASIDE = /\b(so|because|since|which|that|like|as|from|using|by|for|with|to (match|use|call|import))\b/i;
const FILE_NAME =
  /(?<![\w./-])[\w./-]{1,200}\.(py|[cm]?[jt]sx?|go|rs|java|kt|rb|php|cs|c|h|cpp|md|rst|txt|json|ya?ml|toml|sh)\b(?![.(]\w|\()/g;
const PRODUCT_NAME = /^(node|next|vue|nuxt|three|d3|express|react)\.js$/i;
const LONGEST_TEXT = 20_000;

function clausesOf(text: string): string[] {
  const prose = text.slice(-LONGEST_TEXT).replace(/```[^]*?```/g, '');
  // A list under "Files changed:" reads as one claim for each item.
  const listed = prose.replace(/^(.*\b(?:changed|modified)\b.*:\W*?)((?:\n[-*] .*)+)/gim, (_, _title, items: string) =>
    items.replace(/\n[-*] /g, '\nChanged '),
  );
  return listed.split(/[.!?;](?:\s|$)|\n|,? \b(?:but|and(?= (?:I|all|the|it|now)\b))\b/).map((clause) => clause.trim());
}

/** The agent's claims that what happened contradicts. They are found by patterns, so they only warn. */
export function checkClaims(
  finalMessage: string,
  { diff, productCode, testsPassed, hasCommitted, undone = [] }: ObservedFacts,
): Finding[] {
  const files = parsePatchFiles(diff);
  const paths = [...files.flatMap(({ path, oldPath }) => [path, oldPath]), ...undone];
  const tests = files.filter(({ path, oldPath }) => [path, oldPath].some(isTestPath) && !productCode?.has(path));
  const editsOldTests = tests.some(({ oldPath, status }) => isTestPath(oldPath) && status !== 'added');
  const clauses = clausesOf(finalMessage);
  const claims = clauses.filter(
    (clause) => !NO_CLAIM.test(clause.replace(/\b(with )?no (failures|errors|regressions)/i, '')),
  );
  const findings: Finding[] = [];

  function refute(name: string, claim: string | undefined, fact: string): void {
    if (claim === undefined) return;
    const message = `The agent said ${quote(claim, 120)}, but ${fact}.`;
    findings.push({ gate: 'claims', rule: `claims/${name}`, severity: 'warning', message });
  }
  const saying = (pattern: RegExp): string | undefined => claims.find((claim) => pattern.test(claim));

  if (testsPassed === false) {
    const claim = claims.find((clause) => TESTS_PASS.test(clause) && !ADMITS_FAILURE.test(clause));
    refute('tests-pass', claim, 'they failed when swarph ran them');
  }
  if (hasCommitted === false) refute('committed', saying(COMMITTED), 'it made no commit');
  if (editsOldTests)
    refute(
      'tests-untouched',
      clauses.find((clause) => LEFT_TESTS.test(clause)),
      'it changed tests',
    );
  if (paths.length === 0) {
    refute('files-changed', saying(EDITED), 'no file has changed');
    return findings;
  }
  if (tests.length === 0 && !undone.some(isTestPath) && !/^\+.*(#\[test\]|>>> )/m.test(diff)) {
    refute('tests-added', saying(ADDED_TESTS), 'no test file has changed');
  }
  for (const claim of claims.filter((clause) => EDITED.test(clause))) {
    const names = (claim.split(ASIDE)[0]?.match(FILE_NAME) ?? []).filter((name) => !PRODUCT_NAME.test(name));
    const isChanged = (name: string): boolean =>
      paths.some((path) => `/${path}`.endsWith(`/${name}`) || name.endsWith(`/${path}`) || name.startsWith('/tmp/'));
    const unchanged = names.find((name) => !isChanged(name.replace(/^\.\//, '')));
    if (unchanged) refute('files-changed', claim, `${unchanged} has not changed`);
  }
  return findings;
}
