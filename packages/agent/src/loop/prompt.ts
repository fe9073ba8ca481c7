/** Sets someone else's text apart in a prompt. */
export function tagged(name: string, text: string): string {
  return `<${name}>\n${text.trim()}\n</${name}>`;
}
