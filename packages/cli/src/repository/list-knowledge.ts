import { memoriesOn } from '@swarph/agent';
import { knowledgeText } from '@swarph/report';
import { type Outcome, printResult } from '../output.ts';
import { type KnowledgeFlags, shelfOf } from './shelf.ts';

export default async function listKnowledge(flags: KnowledgeFlags): Promise<Outcome> {
  const shelf = await shelfOf(flags);
  printResult({ ok: true, repository: shelf.repository, memories: memoriesOn(shelf) }, flags.json, knowledgeText);
  return 'passed';
}
