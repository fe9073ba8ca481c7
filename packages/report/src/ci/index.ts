export { markdownText } from './markdown.ts';
export { runCsv } from './run-csv.ts';
export { batchJson, batchText } from './validation-batch.ts';
export type { FormatOptions } from './validation-facts.ts';
export { validationGithub } from './validation-github.ts';
export { validationJunit } from './validation-junit.ts';
export { validationMarkdown } from './validation-markdown.ts';
export { validationSarif } from './validation-sarif.ts';
export { withoutWorkflowCommands } from './workflow-commands.ts';
