export type { Finding, Gate, JsonPath, Severity } from './finding.ts';
export { scanLeaks } from './leak/scan-leaks.ts';
