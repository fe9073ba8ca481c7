import { expect, test, vi } from 'vitest';
import { httpServer } from '../../../tooling/src/http-server.ts';
import { createNotifier } from './notify.ts';

/** The channel gives these answers in turn, and then takes the notice. */
async function notify(...answers: [status: number, headers?: object, body?: object][]) {
  let posts = 0;
  const { url } = await httpServer((_, response) => {
    const [status, headers, body] = answers[posts++] ?? [200];
    response.writeHead(status, headers).end(JSON.stringify(body));
  });
  const written = vi.spyOn(process.stderr, 'write').mockClear().mockReturnValue(true);
  await createNotifier({ SWARPH_WEBHOOK_URL: url })({ command: 'bench run', outcome: 'passed', summary: '' });
  return { posts, warnings: written.mock.calls.map(([line]) => String(line).replace(/^warning: |\n$/g, '')) };
}

const BUSY = [429, { 'retry-after': '0' }];

test('a notice that meets a rate limit is sent again', async () => {
  expect(await notify(BUSY, [429, {}, { retry_after: 0.01 }])).toEqual({ posts: 3, warnings: [] });
});

test.each([
  ['lasts', [BUSY, BUSY, BUSY, BUSY], 4],
  ['asks for an hour', [[429, {}, { parameters: { retry_after: 3600 } }]], 1],
])('a rate limit that %s ends in a warning', async (_, answers, posts) => {
  expect(await notify(...answers)).toEqual({ posts, warnings: [expect.stringContaining('answered 429')] });
});

test('a notice that may have arrived is not sent twice', async () => {
  expect((await notify([500])).posts).toBe(1);
});
