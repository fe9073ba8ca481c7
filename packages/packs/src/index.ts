export type { Finding, Gate, JsonPath, Severity } from './finding.ts';
