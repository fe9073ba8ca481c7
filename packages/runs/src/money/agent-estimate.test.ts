import { folder } from '@swarph/tooling';
import { expect, test } from 'vitest';
import { recordAgentEstimate } from './agent-estimate.ts';
import { createCosts } from './costs.ts';

test.each([0.5, 3, 1000])('under a cap of $%s, each end of the range costs what its tokens do', (usd) => {
  const model = { spec: { label: 'm', id: 'm', backend: 'lab' }, price: { inPerMtok: 10, outPerMtok: 100 } };
  const costs = createCosts(folder());
  const estimates = ['implement', 'repair'].map((step) => {
    const account = { subject: 'a', step };
    recordAgentEstimate(costs, { model, account, implementer: model, limits: { steps: 100, usd } });
    return costs.rowOf(model, account).estimate;
  });
  for (const estimate of estimates)
    for (const end of [0, 1])
      expect(estimate.usd[end]).toBeCloseTo((10 * estimate.tokens_in[end] + 100 * estimate.tokens_out[end]) / 1e6, 3);
  expect(estimates[0].usd[0]).toBeCloseTo(Math.min(usd, 0.76));
  expect(estimates[0].usd[1] + estimates[1].usd[1]).toBeLessThanOrEqual(usd + 1e-9);
});
