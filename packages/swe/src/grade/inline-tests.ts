// Tests that stand in a source file, as Rust's do, cannot be restored with their file.
import { openTree } from '@swarph/agent';
import { SwarphError } from '@swarph/base';
import { type Workspace, languagesOf, parsePatchFiles, shellQuote } from '@swarph/workspace';
import type { Instance } from '../instances/instance.ts';

/**
 * Reads the tests in the source files that a patch is about to change. The function that it gives puts them back, so
 * that the patch cannot pass a test by editing it.
 */
export async function saveInlineTests(
  workspace: Workspace,
  { test_command: command = '' }: Instance,
  patch: string,
): Promise<() => Promise<void>> {
  const tree = openTree(workspace);
  const saved: { path: string; block: RegExp; tests: string[] }[] = [];
  for (const { path, oldPath, status } of parsePatchFiles(patch)) {
    const inlineTests = languagesOf([path])[0]?.inlineTests;
    // In an instance that does not hide such tests, the gold patch may have to change them.
    if (status === 'added' || status === 'deleted' || !inlineTests || !command.includes(inlineTests.hiddenFolder))
      continue;
    const tests = (await tree.read(oldPath)).match(inlineTests.block);
    if (tests) saved.push({ path, block: inlineTests.block, tests });
  }

  return async () => {
    for (const { path, block, tests } of saved) {
      const text = await tree.read(path);
      if (String(text.match(block)) === String(tests)) continue;
      const stdin = `${[text.replace(block, ''), ...tests].join('\n')}\n`;
      const { exitCode, output } = await workspace.exec(`cat >${shellQuote(path)}`, { stdin, timeoutMs: 60_000 });
      if (exitCode !== 0) throw new SwarphError(`cannot put back the tests in ${path}: ${output.trim()}`);
    }
  };
}
