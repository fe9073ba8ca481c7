import { counted } from '@swarph/base';

export interface BoundedOutput {
  add(chunk: Buffer): void;
  read(): { output: string; isCut: boolean };
}

/** Keeps the start and the end of a stream, half of `maxBytes` each. */
export function boundedOutput(maxBytes: number): BoundedOutput {
  const headLimit = Math.floor(maxBytes / 2);
  const tailLimit = maxBytes - headLimit;
  const head: Buffer[] = [];
  let tail: Buffer[] = [];
  let tailBytes = 0;
  let totalBytes = 0;

  function trimTail(): void {
    const kept = Buffer.concat(tail).subarray(Math.max(0, tailBytes - tailLimit));
    tail = [kept];
    tailBytes = kept.length;
  }

  return {
    add(chunk) {
      const room = Math.max(0, headLimit - totalBytes);
      totalBytes += chunk.length;
      if (room > 0) head.push(chunk.subarray(0, room));
      if (room >= chunk.length) return;
      tail.push(chunk.subarray(room));
      tailBytes += chunk.length - room;
      if (tailBytes > 2 * tailLimit) trimTail();
    },
    read() {
      trimTail();
      const isCut = totalBytes > maxBytes;
      const notice = isCut ? `\n[${counted(totalBytes - maxBytes, 'byte')} of output left out]\n` : '';
      return { output: Buffer.concat([...head, Buffer.from(notice), ...tail]).toString(), isCut };
    },
  };
}
