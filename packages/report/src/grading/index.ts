export { gradeLine, gradedLogText, gradingText } from './grading-text.ts';
export { instanceValidationText } from './instance-validation-text.ts';
