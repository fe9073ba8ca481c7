import { forget } from '@swarph/agent';
import { counted } from '@swarph/base';
import { plain } from '@swarph/report';
import { type Outcome, printResult } from '../output.ts';
import { type KnowledgeFlags, shelfOf } from './shelf.ts';

export default async function clearKnowledge(flags: KnowledgeFlags): Promise<Outcome> {
  const shelf = await shelfOf(flags);
  const result = { ok: true, repository: shelf.repository, cleared: forget(shelf) };
  printResult(result, flags.json, () => `Forgot ${counted(result.cleared, 'outcome')} of ${plain(shelf.repository)}.`);
  return 'passed';
}
