/** These are about recorded replies, which both model gates use. */
const REPLY_RULE = /^discrimination\/(not-run|skipped|replies|unsure|(not-)?rechecked|not-reproduced)$/;

/** A rule's entry in the manual: under `docsUrl` if that is known, else as a path in swarph's repository. */
export function ruleDocs(rule: string, docsUrl: string = 'docs'): string {
  if (rule === 'discrimination/waived') return ruleDocs('schema/waived', docsUrl);
  return `${docsUrl.replace(/\/$/, '')}/${pageOf(rule)}#${rule.replace('/', '')}`;
}

function pageOf(rule: string): string {
  if (rule.startsWith('leak/')) return 'leaks.md';
  return rule.startsWith('discrimination/') && !REPLY_RULE.test(rule) ? 'discrimination.md' : 'gates.md';
}
