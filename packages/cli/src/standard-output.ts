// Opening `process.stdout` on a pipe loads Node's streams and sockets, which is a tenth of the time that `validate` takes.
import { fstatSync, writeSync } from 'node:fs';

const STDOUT = 1;
const mayBeTerminal = (): boolean => fstatSync(STDOUT).isCharacterDevice();
let usesStream: boolean | undefined;
let isColoured: boolean | undefined;

export function hasColours(): boolean {
  return (isColoured ??= mayBeTerminal() && process.stdout.isTTY === true && process.stdout.hasColors());
}

/** Once the stream has had to take some text, it takes the rest too, so that the order holds. */
export function writeOut(text: string): void {
  const bytes = Buffer.from(text);
  usesStream ??= mayBeTerminal();
  const written = usesStream ? 0 : writeAtOnce(bytes);
  if (written === bytes.length) return;
  usesStream = true;
  process.stdout.write(bytes.subarray(written));
}

function writeAtOnce(bytes: Buffer): number {
  try {
    return writeSync(STDOUT, bytes);
  } catch {
    // The stream waits for a full pipe, and reports any other fault.
    return 0;
  }
}
