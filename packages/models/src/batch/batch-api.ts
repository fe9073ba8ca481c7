import { createInterface } from 'node:readline';
import { MEGABYTE, withCommas } from '@swarph/base';
import type { OpenAI } from 'openai';
import type { LiveModel } from '../call/live-model.ts';
import { quoteServer } from '../faults/reply-fault.ts';
import type { Connection } from '../http/connection.ts';
import type { HttpReply } from '../http/reply.ts';
import { at, parseJson } from '../json.ts';
import type { BatchApi, Completion } from '../model.ts';
import { ProviderError } from '../provider-error.ts';
import type { ChatRequest } from '../request.ts';
import { TIMEOUT_MS, withClient } from './openai-client.ts';

// OpenAI's terms for a batch.
const MAX_REQUESTS = 50_000;
const MAX_MEGABYTES = 200;
const PRICE_FACTOR = 0.5;

const ENDED = new Set(['completed', 'failed', 'expired', 'cancelled']);

type Endpoint = OpenAI.BatchCreateParams['endpoint'];
type Requests = ReadonlyMap<string, ChatRequest>;

export function batchApi(model: LiveModel): BatchApi {
  const { connection } = model;
  const retrieve = (batchId: string) =>
    withClient(connection, async (client) => checked(await client.batches.retrieve(batchId)));
  return {
    find: (tag) =>
      withClient(connection, async (client) => {
        // The newest come first.
        for await (const batch of client.batches.list({ limit: 100 })) {
          if (batch.metadata?.swarph_tag === tag) return batch.id;
        }
        return undefined;
      }),

    async submit(tag, requests) {
      const { file, endpoint } = await inputFile(model, requests);
      return withClient(connection, async (client) => {
        const { id } = await client.files.create({ file, purpose: 'batch' });
        const terms = { endpoint, completion_window: '24h' } as const;
        return checked(await client.batches.create({ ...terms, input_file_id: id, metadata: { swarph_tag: tag } })).id;
      });
    },

    async status(batchId) {
      const batch = await retrieve(batchId);
      return { ended: ENDED.has(batch.status), summary: quoteServer(summaryOf(batch), connection.access) };
    },

    async *results(batchId, requests) {
      const { output_file_id, error_file_id } = await retrieve(batchId);
      for (const fileId of [output_file_id, error_file_id]) {
        if (!fileId) continue;
        for await (const row of rowsOf(connection, fileId)) {
          const id = String(at(row, 'custom_id'));
          const request = requests.get(id);
          if (request) yield [id, await outcomeOf(model, request, row)];
        }
      }
    },
  };
}

function checked(batch: OpenAI.Batch): OpenAI.Batch {
  if (typeof batch.id !== 'string' || typeof batch.status !== 'string') throw new Error('it describes no batch');
  return batch;
}

/** It holds the very bodies that live calls would send, so the two share their cached replies. */
async function inputFile(model: LiveModel, requests: Requests): Promise<{ file: File; endpoint: Endpoint }> {
  const tooLarge = (limit: string) =>
    new ProviderError('request', `a batch holds at most ${limit}. Run fewer tasks at a time.`);
  if (requests.size > MAX_REQUESTS) throw tooLarge(`${withCommas(MAX_REQUESTS)} requests`);
  const lines: string[] = [];
  let size = 0;
  let endpoint: Endpoint = '/v1/chat/completions';
  for (const [id, request] of requests) {
    const { path, body } = await model.chat.word(request);
    endpoint = `/v1${path}` as Endpoint;
    const line = `{"custom_id":${JSON.stringify(id)},"method":"POST","url":"${endpoint}","body":${body}}\n`;
    size += Buffer.byteLength(line);
    if (size > MAX_MEGABYTES * MEGABYTE) throw tooLarge(`${MAX_MEGABYTES} MB`);
    lines.push(line);
  }
  return { file: new File(lines, 'swarph.jsonl'), endpoint };
}

function summaryOf({ status, request_counts: counts, errors }: OpenAI.Batch): string {
  const progress = counts?.total ? `${counts.completed} of ${counts.total} done, ${counts.failed} failed` : undefined;
  return [status, progress, errors?.data?.[0]?.message].filter(Boolean).join(': ');
}

async function* rowsOf(connection: Connection, fileId: string): AsyncIterable<unknown> {
  const url = connection.urlOf(`/files/${encodeURIComponent(fileId)}/content`);
  const input = await connection.download(url, { timeoutMs: TIMEOUT_MS });
  const stalled = setTimeout(() => input.destroy(new Error('the download stalled')), TIMEOUT_MS);
  try {
    for await (const line of createInterface({ input })) {
      stalled.refresh();
      if (!line) continue;
      const row = parseJson(line);
      if (!row)
        throw new ProviderError('transient', `a result file from ${connection.endpoint} has a line that is not JSON.`);
      yield row;
    }
  } catch (error) {
    throw connection.faultOf(error);
  } finally {
    clearTimeout(stalled);
    input.destroy();
  }
}

async function outcomeOf(model: LiveModel, request: ChatRequest, row: unknown): Promise<Completion | Error> {
  // A request that never ran, as in an expired batch, has an error and no response.
  const json = at(row, 'response', 'body') ?? { error: at(row, 'error') };
  const status = Number(at(row, 'response', 'status_code') ?? 200);
  const reply: HttpReply = { status, headers: {}, json, bytes: Buffer.from(JSON.stringify(json)) };
  try {
    const completion = await model.chat.complete(request, async () => reply);
    return { ...completion, costUsd: completion.costUsd === null ? null : completion.costUsd * PRICE_FACTOR };
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    if (!at(row, 'response')) return new ProviderError(error.kind, error.message);
    return error.costUsd ? error.billed(error.costUsd * PRICE_FACTOR) : error;
  }
}
