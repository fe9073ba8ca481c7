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

/** Gives a function that opens markup from a file. A request, a script error or a breach of policy fails the test. */
export function useChromium() {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());

  return async ({ skip }: TestContext, markup: string, options: BrowserContextOptions = {}) => {
    if (!executablePath && !process.env.CI) skip('chromium is not on PATH');
    if (!executablePath) throw new Error('chromium is not on PATH, and CI may not skip this test');
    browser ??= chromium.launch({ executablePath });
    const page = await (await browser).newPage(options);
    const url = pathToFileURL(join(folder({ 'page.html': markup }), 'page.html')).href;
    const faults: string[] = [];
    page.on('console', (message) => faults.push(message.text()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('request', (request) => request.url() !== url && faults.push(`a request for ${request.url()}`));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
