import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord, sum } from '@swarph/base';
import { at, countAt, listAt, numberAt, parseJson, textAt } from '../json.ts';
import { type Program, type ProgramOutput, flag } from './program.ts';

/**
 * The tools' names depend on the model. An empty list would allow every tool, so `none` names one that does not exist.
 */
const READING = 'view,grep,rg,glob';
const TOOLS = { answer: 'none', read: READING, edit: `${READING},edit,create,apply_patch` };

const USAGE_FILE = 'usage.json';
/** An AI credit is a cent, and the program counts in billionths of one. */
const NANO_CREDITS_PER_USD = 1e11;

export const program: Program = {
  variables: /^(COPILOT_(GITHUB_TOKEN|GH_HOST|HOME|OFFLINE|PROVIDER_\w+)|GH_(TOKEN|HOST|CONFIG_DIR)|GITHUB_TOKEN)$/,
  efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh'],
  takesSystem: false,
  // It ignores these unless the user has told it to trust a folder above ours, such as /tmp.
  withheld: [
    '.agents',
    '.claude',
    '.mcp.json',
    '.vscode/mcp.json',
    ...['agents', 'copilot', 'extensions', 'hooks', 'lsp.json', 'mcp.json', 'skills'].map((name) => `.github/${name}`),
  ],
  howToLogIn: 'Run `copilot login`, or set COPILOT_GITHUB_TOKEN.',

  launch: ({ mode, model, effort, scratch }) => ({
    args: [
      '--output-format=json',
      '--no-auto-update',
      '--disable-client-telemetry',
      '--no-remote-export',
      '--no-custom-instructions',
      '--disable-builtin-mcps',
      '--no-ask-user',
      '--disallow-temp-dir',
      `--available-tools=${TOOLS[mode]}`,
      mode === 'edit' ? '--allow-tool=write' : '--deny-tool=write',
      `--usage-output-file=${join(scratch, USAGE_FILE)}`,
      ...flag('model', model),
      ...flag('reasoning-effort', effort),
    ],
  }),

  reader: (output) => (event) => {
    const [type, data] = [textAt(event, 'type'), at(event, 'data')];
    if (type === 'assistant.message') {
      output.turns += 1;
      output.toolCalls += listAt(data, 'toolRequests').length;
      output.text = textAt(data, 'content') ?? '';
      output.model = textAt(data, 'model');
      output.failure = undefined;
    } else if (type === 'session.error') {
      output.failure = { message: textAt(data, 'message') ?? '', status: numberAt(data, 'statusCode') };
    } else if (type === 'session.usage_checkpoint') {
      readCredits(output, data);
    } else if (type === 'result') {
      output.premiumRequests = numberAt(event, 'usage', 'premiumRequests');
      if (at(event, 'exitCode') === 0 && output.turns > 0 && !output.failure) output.ending = 'finished';
    }
  },

  readRest(output, { scratch }) {
    const file = join(scratch, USAGE_FILE);
    const totals = existsSync(file) && parseJson(readFileSync(file, 'utf8'));
    readCredits(output, totals);
    const byModel = at(totals, 'modelMetrics');
    if (!isRecord(byModel)) return;
    const total = (name: string): number => sum(Object.values(byModel).map((model) => countAt(model, 'usage', name)));
    output.usage = {
      tokensIn: total('inputTokens'),
      cache: { read: total('cacheReadTokens'), written: total('cacheWriteTokens') },
      tokensThought: total('reasoningTokens'),
      tokensOut: total('outputTokens') - total('reasoningTokens'),
    };
  },
};

function readCredits(output: ProgramOutput, totals: unknown): void {
  const nanoCredits = numberAt(totals, 'totalNanoAiu');
  if (nanoCredits) output.costUsd = nanoCredits / NANO_CREDITS_PER_USD;
}
