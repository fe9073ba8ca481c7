export * from './solve-report.ts';
