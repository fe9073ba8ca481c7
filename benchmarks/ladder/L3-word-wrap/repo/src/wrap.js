export function wrap(text, width) {
  throw new Error(`Not implemented: wrap of ${text.length} characters to ${width}`);
}
