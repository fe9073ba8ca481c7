/** A rule's entry in the manual: under `docsUrl` if that is known, else as a path in swarph's repository. */
export function ruleDocs(rule: string, docsUrl: string = 'docs'): string {
  if (rule === 'discrimination/waived') return ruleDocs('schema/waived', docsUrl);
  return `${docsUrl.replace(/\/$/, '')}/reference/rules.md#${rule.replace('/', '')}`;
}
