import type { Assignment, Session } from './assignment.ts';
import { openProgramSession } from './program-session.ts';
import { openToolSession } from './tool-session.ts';
import type { Worker } from './worker.ts';

export async function openSession(worker: Worker, assignment: Assignment): Promise<Session> {
  const { system, prompt } = assignment;
  await worker.journal.step('session', async () => ({ model: worker.model.spec.label, system, prompt }));
  return worker.model.program ? openProgramSession(worker, assignment) : openToolSession(worker, assignment);
}
