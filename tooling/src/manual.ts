import { readFileSync, readdirSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import { type Token, marked } from 'marked';
import { ROOT } from './cli.ts';

export const PAGES = ['.', 'docs', 'packs', 'benchmarks'].flatMap((place) =>
  readdirSync(join(ROOT, place), { recursive: place === 'docs', encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => posix.join(place, ...name.split(sep))),
);

export const readPage = (page: string): string => readFileSync(join(ROOT, page), 'utf8');

function tokensOf(page: string): Token[] {
  const tokens: Token[] = [];
  void marked.walkTokens(marked.lexer(readPage(page)), (token) => void tokens.push(token));
  return tokens;
}

export const linksOn = (page: string): string[] =>
  tokensOf(page).flatMap((token) => (token.type === 'link' || token.type === 'image' ? [token.href] : []));

/** As GitHub makes them from headings. */
export const anchorsOn = (page: string): string[] =>
  tokensOf(page)
    .flatMap((token) => (token.type === 'heading' ? [token.text.toLowerCase()] : []))
    .map((heading) => heading.replace(/[^\w\- ]/g, '').replaceAll(' ', '-'));

export const blocksOn = (page: string, language: string): string[] =>
  tokensOf(page).flatMap((token) => (token.type === 'code' && token.lang === language ? [token.text] : []));

/** The arguments of each `swarph` command among these lines. */
export function commandsIn(text: string): string[][] {
  const lines = text.replaceAll('\\\n', ' ').matchAll(/^\s*(?:\w+=\S+ )*swarph ([a-z].*)$/gm);
  return [...lines].map(([, line]) => {
    const words = line!.match(/"[^"]*"|'[^']*'|\S+/g)!;
    // A comment, a redirection or another command ends it, unless that is inside quotes.
    const end = words.findIndex((word) => /^[#>|&]/.test(word));
    return words.slice(0, end < 0 ? undefined : end).map((word) => word.replace(/^["']|["']$/g, ''));
  });
}

export const commandsOn = (page: string, type: 'code' | 'codespan'): string[][] =>
  tokensOf(page).flatMap((token) => (token.type === type ? commandsIn(token.text) : []));
