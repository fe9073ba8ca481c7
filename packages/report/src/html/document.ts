import { createHash } from 'node:crypto';
import { VERSION, readTextFile, shippedPath, shorten } from '@swarph/base';
import type { Blocks } from '../blocks/blocks.ts';
import { toHtml } from '../blocks/to-html.ts';
import { type Content, Html, dataBlock, html } from './markup.ts';
import { anchorOf } from './parts.ts';

export interface Page {
  title: string;
  body: Content;
  /** The title of a section far down, for a link at the top. */
  skipTo?: string;
  /** A file that the build makes from `browser/`. */
  script?: 'task-table.js';
}

/** What the viewer adds to a page. */
export interface Served {
  /** For a page that can change. It loads again once the viewer has another version of it. */
  liveVersion?: string;
}

export function pageOf(title: string, blocks: Blocks): Page {
  return { title, body: toHtml(blocks) };
}

/** One file that asks for nothing else. Its policy lets only our own style and script run, whatever the text holds. */
export function documentOf({ title, body, skipTo, script }: Page, served?: Served): string {
  const style = builtFile('page.css');
  const isLive = served?.liveVersion !== undefined;
  const code = [script, isLive && 'live.js'].map((file) => (file ? builtFile(file) : '')).join('');
  const policy = [
    "default-src 'none'",
    `style-src ${hashSource(style)}`,
    `script-src ${code ? hashSource(code) : "'none'"}`,
    // For the empty icon, without which a browser would ask for one.
    'img-src data:',
    ...(isLive ? ["connect-src 'self'"] : []),
    "base-uri 'none'",
    `form-action ${served ? "'self'" : "'none'"}`,
  ];
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        ${new Html(`<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}" />`)}
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${shorten(title, 80)} · swarph</title>
        <link rel="icon" href="data:," />
        ${new Html(`<style>${style}</style>`)}
      </head>
      <body>
        <nav class="top">
          <b>swarph</b
          >${served && html`<a href="/">All runs</a>`}${skipTo && html`<a class="skip" href="#${anchorOf(skipTo)}">Skip to ${skipTo.toLowerCase()}</a>`}
        </nav>
        <main>${body}</main>
        <footer>Page made by swarph ${VERSION}</footer>
        ${isLive && dataBlock('version', served?.liveVersion)} ${code && new Html(`<script>${code}</script>`)}
      </body>
    </html>`.markup;
}

/** A browser hashes an element's text after making its line ends `\n`. */
function builtFile(name: string): string {
  return readTextFile(shippedPath('dist', 'browser', name), 1).replaceAll('\r\n', '\n');
}

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}
