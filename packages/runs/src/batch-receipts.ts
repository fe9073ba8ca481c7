// A receipt records replies that are paid for and not yet in the store. A key is removed only once its reply is stored.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Stored,
  defineFormat,
  described,
  groupBy,
  isFolder,
  strings,
  unlessUnfit,
  writeJsonFile,
  z,
} from '@swarph/base';
import type { KeyedCall } from './call.ts';

export const batchReceiptFormat = defineFormat({
  name: 'batch receipt',
  description: 'On disk from before a batch is submitted until its replies are in the ledger.',
  version: 1,
  schema: z.object({
    tag: described("Names the batch in the provider's list, and this file.", z.string().check(z.regex(/^[\w-]+$/))),
    batch_id: described('Null until the provider has given one.', z.nullable(z.string())),
    keys: described('The cache keys of the replies still to collect.', strings),
  }),
  advice: 'Remove it to submit its calls again, at their full cost.',
});

export type Receipt = Stored<typeof batchReceiptFormat>;

const folderOf = (home: string, setup: string): string => join(home, 'batches', setup);

export function receiptFile(home: string, setup: string, { tag }: Receipt): string {
  return join(folderOf(home, setup), `${tag}.json`);
}

export function listReceiptFiles(home: string, setup: string): string[] {
  const folder = folderOf(home, setup);
  const names = isFolder(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  return names.map((name) => join(folder, name));
}

/** The other keys stay, so that a later and wider run can still fetch their replies. */
export async function dropFromReceipt(file: string, settled: ReadonlySet<string>): Promise<void> {
  const receipt = unlessUnfit(() => batchReceiptFormat.read(file));
  if (!receipt) return;
  const keys = receipt.keys.filter((key) => !settled.has(key));
  try {
    if (keys.length === 0) rmSync(file, { force: true });
    else if (keys.length < receipt.keys.length) await writeJsonFile(file, { ...receipt, keys });
  } catch {
    // On a full or read-only disk the receipt lists too much, which costs one more download and loses nothing.
  }
}

/** A command that was killed may have saved these replies, and left them on a receipt. */
export async function dropFromReceipts(home: string, answered: readonly KeyedCall[]): Promise<void> {
  for (const [setup, calls] of groupBy(answered, (call) => call.setup)) {
    for (const file of listReceiptFiles(home, setup)) await dropFromReceipt(file, new Set(calls.map(({ key }) => key)));
  }
}

/** The calls that a batch is known to hold, found without asking the provider. */
export function findSubmitted(home: string, calls: readonly KeyedCall[]): Set<KeyedCall> {
  const batchable = calls.filter(({ model }) => model.batch);
  const submitted = [...groupBy(batchable, (call) => call.setup)].flatMap(([setup, group]) => {
    const receipts = listReceiptFiles(home, setup).map((file) => unlessUnfit(() => batchReceiptFormat.read(file)));
    const keys = new Set(receipts.flatMap((receipt) => (receipt?.batch_id ? receipt.keys : [])));
    return group.filter(({ key }) => keys.has(key));
  });
  return new Set(submitted);
}
