// Reads the structure of source code in any language, by its keywords and its indentation.

const NAME = String.raw`([A-Za-z_$][\w$]*)`;
const CONTROL_WORD = /^(if|for|while|switch|catch|with|match|return|function)$/;

/** Functions and types, which have a body. */
const DECLARATIONS = [
  String.raw`\b(?:def|class|function\*?|fn|struct|enum|trait|interface|type|mod|impl) +${NAME}`,
  // Go, perhaps with a receiver.
  String.raw`^func (?:\([^)]*\) )?${NAME}`,
  // A method in a class or an object.
  String.raw`^\s*(?:(?:static|async|get|set|public|private|protected|override) )*#?${NAME}(?:<[^>]*>)?\([^()]*\)(?::[^{;]+)? \{$`,
  // A function that is given to a name.
  String.raw`${NAME} *[=:] *(?:async )?(?:function\b|\([^()]*\)[^=]{0,80}=>)`,
].map((source) => new RegExp(source));

/** Variables, constants, fields, parameters and variants. */
const BINDINGS = [
  String.raw`\b(?:const|let|var|static)(?: mut)? +${NAME}`,
  String.raw`${NAME}\?? *(?::(?!:)|=(?![=>]))`,
  // Go's fields and Rust's variants start their line, and have a capital.
  String.raw`^\s+([A-Z]\w*)(?:,$|\(.*\),$| \{$| +[\w*[])`,
].map((source) => new RegExp(source, 'g'));

const STRING_OR_COMMENT = /(["'`])(?:\\.|(?!\1)[^\\])*\1|(?:^|\s)(?:\/\/|#(?!\[)|\/?\*+ ).*/g;
/** Longer lines are generated, and slow to search. */
const LONGEST_LINE = 500;

/** A line without its strings and comments. What a string reads from a variable stays. */
export function codeIn(line: string): string {
  if (line.length > LONGEST_LINE) return '';
  return line.replace(STRING_OR_COMMENT, (text, quote) =>
    quote ? `"${text.match(/(?<=\$\{?)\w+/g)?.join(' ') ?? ''}"` : '',
  );
}

export const namesIn = (text: string): string[] => text.match(/[A-Za-z_]\w{2,}/g) ?? [];

export function declaredBy(line: string): string[] {
  const code = codeIn(line);
  return DECLARATIONS.flatMap((pattern) => pattern.exec(code)?.[1] ?? []).filter((name) => !CONTROL_WORD.test(name));
}

export function boundBy(line: string): string[] {
  const code = codeIn(line);
  return BINDINGS.flatMap((pattern) => Array.from(code.matchAll(pattern), ([, name]) => name!));
}

const indentOf = (line: string): number => line.search(/\S/);
/** It ends the head of a block, as the `) {` after a long list of parameters does. */
const continuesHead = (line: string): boolean => /^\s*([)\]].*[{:]|\{|where)$/.test(line);

/** The indexes of the lines that open the blocks around a line, the innermost first. */
export function blocksAround(lines: readonly string[], index: number): number[] {
  const openers: number[] = [];
  let indent = /\S/.test(lines[index] ?? '') ? indentOf(lines[index]!) : Infinity;
  for (let above = index - 1; above >= 0 && indent > 0; above -= 1) {
    const line = lines[above] ?? '';
    if (indentOf(line) < 0 || indentOf(line) >= indent || continuesHead(line)) continue;
    openers.push(above);
    indent = indentOf(line);
  }
  return openers;
}

/** The index of the last line of the block that this line opens. Text that spans lines may have any indentation. */
export function endOfBlock(lines: readonly string[], start: number): number {
  const indent = indentOf(lines[start]!);
  let end = start;
  let isInText = false;
  for (let index = start + 1; index < lines.length; index += 1) {
    const line = lines[index]!;
    if (indentOf(line) < 0) continue;
    const isInside = isInText || indentOf(line) > indent || continuesHead(line);
    if (!isInside) return indentOf(line) === indent && /^\s*[})\]]/.test(line) ? index : end;
    end = index;
    if ((line.match(/"""|'''|`|r#"|"#/g)?.length ?? 0) % 2 === 1 && !/^\s*(#|\/\/)/.test(line)) isInText = !isInText;
  }
  return end;
}
