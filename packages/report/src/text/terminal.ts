/** Control characters, line and paragraph separators, and the marks that reorder text. */
// oxlint-disable-next-line no-control-regex
const UNSAFE = /[\u0000-\u001f\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

/** Others' text on one line, with whatever a terminal would obey shown as an escape instead. */
export function plain(text: string): string {
  return text.replace(UNSAFE, (character) => (character === '\n' ? '\\n' : escapeOf(character)));
}

/** As `plain`, for a message that may span lines. They are indented, so none can pass for a line of ours. */
export function plainLines(text: string): string {
  const [first = '', ...rest] = text.split('\n').map(plain);
  return [first, ...rest.map((line) => `  | ${line.trimStart()}`)].join('\n');
}

/** JSON leaves some of these characters raw. Escaped, they read back the same. */
export function jsonText(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(UNSAFE, (character) =>
    character === '\n' ? character : escapeOf(character),
  );
}

function escapeOf(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

export type Colour = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

/** Colours a piece of text, or leaves it be where colour is off. */
export type Paint = (colour: Colour, text: string) => string;

const CODES: Record<Colour, number> = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };

export function painter(useColour: boolean): Paint {
  return (colour, text) => (useColour ? `\u001b[${CODES[colour]}m${text}\u001b[0m` : text);
}
