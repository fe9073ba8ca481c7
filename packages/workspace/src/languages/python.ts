import { planPythonBuild } from '../environments/python-builder.ts';
import type { Language } from './language.ts';

/** A setup command may have made a `.venv`. Without the last flag, one file that cannot be imported stops all. */
const PYTEST = 'PATH=$PWD/.venv/bin:$PATH python3 -m pytest -rA --continue-on-collection-errors {files}';

export const python: Language = {
  runnerNames: ['pytest'],
  sourceFile: /\.py$/,
  planBuild: planPythonBuild,
  listRunners: async () => [{ command: PYTEST, parser: 'parse_log_pytest_v2' }],
};
