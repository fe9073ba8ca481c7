import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, type BrowserContextOptions, chromium } from 'playwright-core';
import { type TestContext, afterAll, expect, onTestFinished } from 'vitest';
import { folder } from './folder.ts';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((place) => join(place, 'chromium'))
  .find((file) => existsSync(file));

/**
 * Gives a function that opens markup from a file, or the address of a test's own server. A request for anything else,
 * a script error or a breach of policy fails the test.
 */
export function useChromium() {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());

  return async ({ skip }: TestContext, markup: string | URL, options: BrowserContextOptions = {}) => {
    if (!executablePath && !process.env.CI) skip('chromium is not on PATH');
    if (!executablePath) throw new Error('chromium is not on PATH, and CI may not skip this test');
    browser ??= chromium.launch({ executablePath });
    const page = await (await browser).newPage(options);
    const isServed = markup instanceof URL;
    const url = isServed ? markup.href : pathToFileURL(join(folder({ 'page.html': markup }), 'page.html')).href;
    const isOwn = (address: string): boolean =>
      isServed ? new URL(address).origin === markup.origin : address === url;
    const faults: string[] = [];
    // A test may stop its server.
    page.on('console', (message) => !message.text().includes('net::ERR_CONNECTION') && faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => !isOwn(request.url()) && faults.push(`a request for ${request.url()}`));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
