import { ProviderError, plainRequest } from '@swarph/models';
import { chatServer, folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { withRun } from '../run.ts';

test('a program that fails after spending is retried with only what is left of its cap', async () => {
  const { env } = await chatServer(() => 'unused');
  const options = { env: { ...env, SWARPH_HOME: folder() } };
  const allowed = [];
  const asking = withRun({ kind: null, subject: 's', models: ['m:openai'] }, options, ({ models: [model], caller }) => {
    model.program = { ownTokens: 0, hasFixedPrice: false };
    model.complete = async ({ checkout }) => {
      allowed.push(checkout.maxUsd);
      throw new ProviderError('transient', 'overloaded', { retryAfterMs: 1 }).billed(Math.min(2, checkout.maxUsd));
    };
    const request = { ...plainRequest({ system: '', prompt: 'Fix it.' }), checkout: { maxUsd: 3 } };
    return caller.complete(model, request, { subject: 's', step: 'implement' }, { usd: 3 });
  });
  await expect(asking).rejects.toThrow('no money is left');
  expect(allowed).toEqual([3, 1]);
});
