export function parseDuration(text) {
  throw new Error(`Not implemented: parseDuration(${text})`);
}
