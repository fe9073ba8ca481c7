export type { LocatedFinding } from './located-finding.ts';
export { markdownList, markdownTable, markdownText } from './markdown.ts';
export { runCsv } from './run-csv.ts';
export { runMarkdown } from './run-markdown.ts';
export { type SarifOptions, sarifText } from './sarif.ts';
