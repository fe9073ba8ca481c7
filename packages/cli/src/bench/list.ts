import { openRegistry } from '@swarph/packs';
import { registryText } from '@swarph/report';
import { type Outcome, printResult, warn } from '../output.ts';

export default async function list(flags: { packsDir?: string; json?: boolean }): Promise<Outcome> {
  const { listRegistry } = await openRegistry();
  const entries = listRegistry(flags.packsDir);
  printResult(entries, flags.json, registryText);
  for (const entry of entries) if ('error' in entry) warn(entry.error);
  return 'passed';
}
