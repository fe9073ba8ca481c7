/** 128 bits of SHA-256, in hex. */
export function hashOf(content: string | Uint8Array): string {
  // Fetched here, as importing `node:crypto` would slow the start of commands that hash nothing.
  const { hash } = process.getBuiltinModule('node:crypto');
  return hash('sha256', content).slice(0, 32);
}
