// The lines with which the official harness frames a test log.
export const START_MARKER = '>>>>> Start Test Output';
export const END_MARKER = '>>>>> End Test Output';
export const EXIT_CODE_LINE: RegExp = />>>>> Test Exit Code:\s*(-?\d+)/;
export const FAULT_MARKER: RegExp = />>>>> (Patch Apply Failed|Reset Failed|Tests Errored|Tests Timed Out)/;

/** A test command's output as the official harness logs it. */
export function framed(output: string, exitCode: number | null): string {
  const ending = exitCode === null ? '>>>>> Tests Timed Out' : `${END_MARKER}\n>>>>> Test Exit Code: ${exitCode}`;
  return `${START_MARKER}\n${output}\n${ending}\n`;
}
