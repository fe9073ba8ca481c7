import { expect, test } from 'vitest';
import { endpointOf, parseAddress } from './address.ts';

test.each([
  ['redis://queue', { host: 'queue', port: 6379, db: 0, isTls: false, password: 'from-env' }],
  [' rediss://me:p%40ss@queue:7000/2 ', { port: 7000, db: 2, isTls: true, username: 'me', password: 'p@ss' }],
  ['redis://[::1]', { host: '::1', shown: 'redis://[::1]:6379' }],
])('%s', (url, expected) => {
  expect(parseAddress(url, { SWARPH_QUEUE_PASSWORD: 'from-env' })).toMatchObject(expected);
});

test('the password is in no message and no cache key', () => {
  const address = parseAddress('redis://:secret@queue', {});
  expect(address.shown + endpointOf(address)).not.toContain('secret');
  for (const url of ['http://:secret@queue', 'redis://:secret/1@queue', 'redis://:secret@queue?db=1'])
    expect(() => parseAddress(url, {})).toThrow(/^--queue must look like(?!.*secret)/);
});
