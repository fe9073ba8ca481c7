// What a table with `api = "http"` says, besides its address and keys.
import { isRecord, quote } from '@swarph/base';
import { TEXT_PLACEHOLDERS, VALUE_PLACEHOLDERS, listPlaceholders } from '../application/body.ts';
import type { Application } from './backend.ts';
import { type Table, TableProblem, readTable, readText } from './table.ts';

export const APPLICATION_KEYS: readonly string[] = ['body', 'reply', 'tool_calls', 'usage', 'cache'];

const BODY_EXAMPLE = 'body = { question = "{{prompt}}" }';

export function readApplication(table: Table): Application {
  const body = readBody(table.body);
  const reply = readPath(table.reply, 'reply');
  if (!reply)
    throw new TableProblem('say where the answer is, as in reply = "data.answer", or reply = "." for the whole body.');
  const usage = readTable(table.usage ?? {}, 'usage.', ['tokens_in', 'tokens_out', 'cost_usd']);
  const { cache = false } = table;
  if (typeof cache !== 'boolean') throw new TableProblem('cache must be true or false, with no quotes.');
  return {
    body,
    reply,
    toolCalls: readPath(table.tool_calls, 'tool_calls'),
    tokensIn: readPath(usage.tokens_in, 'usage.tokens_in'),
    tokensOut: readPath(usage.tokens_out, 'usage.tokens_out'),
    costUsd: readPath(usage.cost_usd, 'usage.cost_usd'),
    isCached: cache,
  };
}

function readBody(body: unknown): object {
  if (!isRecord(body) && !Array.isArray(body))
    throw new TableProblem(`body must be a table, which is sent as JSON, such as ${BODY_EXAMPLE}.`);
  const placeholders = listPlaceholders(body);
  const known = [...TEXT_PLACEHOLDERS, ...VALUE_PLACEHOLDERS];
  for (const { name, isWhole } of placeholders) {
    if (!known.includes(name))
      throw new TableProblem(`body has the unknown placeholder ${quote(name)}. The names are ${known.join(', ')}.`);
    if (VALUE_PLACEHOLDERS.includes(name) && !isWhole)
      throw new TableProblem(`{{${name}}} is no text, so it must be a whole value of body: ${name} = "{{${name}}}".`);
  }
  if (!placeholders.some(({ name }) => name === 'prompt' || name === 'messages'))
    throw new TableProblem(`body must hold {{prompt}} or {{messages}}, as in ${BODY_EXAMPLE}.`);
  return body;
}

/** `choices.0.text`, `.choices[0].text` and `$.choices[0].text` are one path. */
function readPath(value: unknown, key: string): string[] | undefined {
  return readText(value, key)
    ?.trim()
    .replace(/^\$(?=[.[]|$)/, '')
    .split(/[.[\]]/)
    .filter(Boolean);
}
