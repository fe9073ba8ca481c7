import { expect, test } from 'vitest';
import { BudgetSpent, CapReached, createBudget } from './budget.ts';

/** A token out costs a tenth of a cent, and input is free. */
const modelWith = (more = {}) => ({ spec: { label: 'm' }, price: { inPerMtok: 0, outPerMtok: 1000 }, ...more });
const SIZE = { tokensIn: 10, mostTokensIn: 40, maxTokens: undefined };
const billOf = (tokensOut, costUsd = tokensOut / 1000) => ({
  costUsd,
  usage: { tokensIn: 10, tokensThought: 0, tokensOut, estimated: false },
});

test('a request gets the token limit that is left, and none once the money is spent', async () => {
  const [budget, model] = [createBudget(1), modelWith()];
  const first = await budget.reserve(model, SIZE, {});
  expect(first.maxTokens).toBe(1000);
  first.settle(budget.observe(model, billOf(400)));
  const second = await budget.reserve(model, SIZE, {});
  expect(second.maxTokens).toBe(600);
  second.settle(budget.observe(model, billOf(600)));
  await expect(budget.reserve(model, SIZE, {})).rejects.toThrow(BudgetSpent);
});

test('a request waits until it fits beside those in flight', async () => {
  const budget = createBudget(1);
  const size = { ...SIZE, maxTokens: 700 };
  const first = await budget.reserve(modelWith(), size, {});
  const second = budget.reserve(modelWith(), size, {});
  expect(await Promise.race([second, new Promise((resolve) => setImmediate(resolve, 'waits'))])).toBe('waits');
  first.settle(0.1);
  expect((await second).usd).toBeCloseTo(0.7);
});

test("a job's own cap limits its request with or without a budget, and stops no other job", async () => {
  for (const budget of [createBudget(undefined), createBudget(50)]) {
    const model = modelWith();
    await expect(budget.reserve(model, SIZE, { capUsd: 0.01 })).rejects.toThrow(CapReached);
    await expect(budget.reserve(model, SIZE, { capUsd: 0.3, cutAt: 200 })).rejects.toThrow(CapReached);
    expect((await budget.reserve(model, SIZE, { capUsd: 0.3 })).maxTokens).toBe(300);
  }
  expect(await createBudget(undefined).reserve(modelWith(), SIZE, {})).toMatchObject({ usd: null });
});

test('input is reserved at the price of a cache write', async () => {
  const model = modelWith({ price: { inPerMtok: 1000, outPerMtok: 0 } });
  expect((await createBudget(1).reserve(model, SIZE, {})).usd).toBeCloseTo(0.05);
});

test('a router is held to the price that is reserved, which doubles if it has no such route', async () => {
  const [budget, model] = [createBudget(1), modelWith()];
  const first = await budget.reserve(model, SIZE, {});
  first.settle(0);
  expect(budget.raisePriceLimit(model, first.maxPrice)).toBe(true);
  const second = await budget.reserve(model, SIZE, {});
  expect([first, second].map(({ maxPrice, maxTokens }) => [maxPrice.outPerMtok, maxTokens])).toEqual([
    [1000, 1000],
    [2000, 500],
  ]);
  expect(budget.raisePriceLimit(model, { ...second.maxPrice, markup: 64 })).toBe(false);
});

test('a batch gets one limit at half price, and none where that would bound no cost', () => {
  const batchOf = (model) => Array.from({ length: 4 }, () => ({ model, size: SIZE }));
  expect(createBudget(1).reserveBatch(batchOf(modelWith()), {}).maxTokens).toBe(500);
  expect(() => createBudget(1).reserveBatch(batchOf(modelWith()), { cutAt: 500 })).toThrow(BudgetSpent);
  expect(createBudget(1).reserveBatch(batchOf(modelWith({ price: null })), {}).maxTokens).toBeUndefined();
});
