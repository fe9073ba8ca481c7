import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '@swarph/tooling';
import { parse } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { fakeProgram, recorded } from '../../../../tooling/src/fake-program.ts';
import { ask, modelOf } from '../../test/helpers.ts';
import { findClaudeRoute } from './claude-route.ts';
import { findCodexRoute } from './codex-route.ts';
import { program as gemini } from './gemini-cli.ts';

async function run(name: string, files: Record<string, string>, env = {}) {
  const { seen, env: path } = fakeProgram(name, recorded(name, 'answer'));
  const model = await modelOf(`m:${name}`, { ...path, ...env, HOME: folder(files) });
  await ask(model, {}, 30_000);
  return { endpoint: model.endpoint, args: seen('args'), env: seen('env') };
}

describe('Claude Code', () => {
  const bedrock = { CLAUDE_CODE_USE_BEDROCK: '1', AWS_PROFILE: 'work' };
  const settings = (value: object) => ({ '.claude/settings.json': JSON.stringify(value) });

  test.each([
    ['the shell', {}, bedrock],
    ['its settings', settings({ env: { ...bedrock, CLAUDE_CODE_USE_BEDROCK: 1, NODE_OPTIONS: '--inspect' } }), {}],
  ])('keeps the cloud that is chosen in %s', async (_, files, env) => {
    const seen = await run('claude', files, env);
    expect(seen.env.split('\n')).toEqual(expect.arrayContaining(['CLAUDE_CODE_USE_BEDROCK=1', 'AWS_PROFILE=work']));
    expect(seen.env).not.toContain('NODE_OPTIONS');
    expect(seen.endpoint).toBe('https://api.anthropic.com#bedrock');
  });

  test("keeps a gateway in its settings, whose replies are cached apart from Anthropic's", async () => {
    const seen = await run('claude', settings({ env: { ANTHROPIC_BASE_URL: 'http://127.0.0.1:9' } }));
    expect(seen.env).toContain('ANTHROPIC_BASE_URL=http://127.0.0.1:9');
    expect(seen.endpoint).toBe('http://127.0.0.1:9');
  });

  test('gets the commands that give credentials, and no hooks', () => {
    const HOME = folder(settings({ awsAuthRefresh: 'aws sso login', hooks: {}, permissions: {} }));
    expect(findClaudeRoute({ HOME }, folder()).settings).toEqual({ awsAuthRefresh: 'aws sso login' });
  });

  test("gets no cloud's credentials when the switch is off", () => {
    const route = findClaudeRoute({ ...bedrock, CLAUDE_CODE_USE_BEDROCK: '0' }, folder());
    expect([route.env.AWS_PROFILE, route.name]).toEqual([undefined, undefined]);
  });

  test('is refused where only the project chooses the cloud, or its settings cannot be read', () => {
    const project = folder({ ...settings({ env: bedrock }), '.git/HEAD': '' });
    const cwd = join(project, 'src');
    mkdirSync(cwd);
    expect(() => findClaudeRoute({}, cwd)).toThrow('Set CLAUDE_CODE_USE_BEDROCK');
    expect(findClaudeRoute(bedrock, cwd).name).toBe('bedrock');
    expect(() => findClaudeRoute({ HOME: folder({ '.claude/settings.json': '{"env":' }) }, folder())).toThrow('Fix it');
  });
});

describe('Codex', () => {
  const config = (text: string) => ({ '.codex/config.toml': text });
  const COMPANY = `
    [mcp_servers.tickets]
    command = "tickets"
    [model_providers."our.gateway"]
    base_url = "http://127.0.0.1:9/v1"
    query_params = { api-version = "1" }`;

  test('keeps its provider and the key that this names, and nothing else of its settings', async () => {
    const files = config(`model_provider = "our.gateway"${COMPANY}\nenv_key = "COMPANY_KEY"`);
    const { args, env, endpoint } = await run('codex', files, { COMPANY_KEY: 'k1', AWS_SECRET_ACCESS_KEY: 'k2' });
    const given = args.split('\n').filter((arg) => arg.startsWith('model_provider'));
    expect(parse(given.join('\n'))).toEqual({
      model_provider: 'our.gateway',
      model_providers: {
        'our.gateway': {
          base_url: 'http://127.0.0.1:9/v1',
          query_params: { 'api-version': '1' },
          env_key: 'COMPANY_KEY',
        },
      },
    });
    expect(args).not.toContain('tickets');
    expect(env.match(/\w+=k\d/g)).toEqual(['COMPANY_KEY=k1']);
    expect(endpoint).toContain('#our.gateway-');
  });

  test('gets the secrets of its file through the environment', async () => {
    const secrets = 'experimental_bearer_token = "secret-1"\nhttp_headers = { x-team = "secret-2" }';
    const { args, env } = await run('codex', config(`model_provider = "our.gateway"${COMPANY}\n${secrets}`));
    expect(args).not.toContain('secret-');
    expect(env.match(/secret-\d/g).toSorted()).toEqual(['secret-1', 'secret-2']);
  });

  test("keeps another address for OpenAI's provider", async () => {
    const { args } = await run('codex', config('openai_base_url = "http://127.0.0.1:9/v1"'));
    expect(args).toContain('openai_base_url="http://127.0.0.1:9/v1"');
  });

  test("follows the file's own profile", () => {
    const HOME = folder(config('profile = "work"\n[profiles.work]\nmodel_provider = "amazon-bedrock"'));
    expect(findCodexRoute({ HOME, AWS_PROFILE: 'work' })).toMatchObject({
      settings: { model_provider: 'amazon-bedrock' },
      env: { AWS_PROFILE: 'work' },
    });
  });
});

test('Gemini CLI is refused where only a .env file chooses Vertex', () => {
  const HOME = folder({ '.gemini/.env': 'GOOGLE_GENAI_USE_VERTEXAI=true\n' });
  expect(() => gemini.findRoute({ HOME }, folder())).toThrow('Set GOOGLE_GENAI_USE_VERTEXAI');
  expect(() => gemini.findRoute({ HOME, GOOGLE_GENAI_USE_VERTEXAI: 'true' }, folder())).not.toThrow();
});
