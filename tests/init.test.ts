import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { initProject, readDotEnv, validatePack } from '../packages/bench/src/index.ts';
import { folder, swarph } from '../tooling/src/index.ts';

const WORKFLOW = '.github/workflows/swarph.yml';
const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8');
const init = (cwd, options = {}) =>
  initProject({ folder: cwd, env: {}, provider: 'openai', askForKey: async () => ' sk-new\n', ...options });

describe('init', () => {
  test('--yes writes a pack that passes and a workflow, and says what the workflow lacks', async () => {
    const cwd = folder();
    const { code, json, stderr } = await swarph(['init', '--yes', '--theme', '../Q&A', '--json'], { cwd });
    expect([code, json.written]).toEqual([0, ['packs/q_a.json', WORKFLOW]]);
    expect(stderr).toContain('OWNER/REPO@REF');
    expect((await validatePack(join(cwd, json.pack), { strict: true, offline: true })).outcome).toBe('passed');
  });

  test('with no terminal and no --yes it writes nothing', async () => {
    const cwd = folder();
    expect(await swarph(['init'], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining('--yes') });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('--action completes the workflow, and cannot add to it', async () => {
    const cwd = folder();
    await expect(init(cwd, { action: 'a/b@c\n      - run: id' })).rejects.toThrow('--action');
    expect((await init(cwd, { action: 'acme/swarph@v1' })).warnings).toEqual([]);
    expect(read(cwd, WORKFLOW)).toMatch(/- uses: acme\/swarph@v1\n$/);
  });

  test('a key joins .env, which git ignores and only its owner reads', async () => {
    const cwd = folder({ '.env': 'OTHER=1\nOPENAI_API_KEY=', '.gitignore': '.env\n!.e*' });
    execFileSync('git', ['init', '--quiet'], { cwd });
    expect(JSON.stringify(await init(cwd))).not.toContain('sk-new');
    expect(read(cwd, '.env')).toBe('OTHER=1\nOPENAI_API_KEY=sk-new\n');
    expect(statSync(join(cwd, '.env')).mode & 0o777).toBe(0o600);
    expect(execFileSync('git', ['check-ignore', '.env'], { cwd, encoding: 'utf8' })).toBe('.env\n');
  });

  test('no key goes into a .env that git tracks, and none can add a line', async () => {
    const cwd = folder({ '.env': 'OTHER=1\n' });
    await expect(init(cwd, { askForKey: async () => 'a\nB=c' })).rejects.toThrow('Copy it again');
    for (const args of ['init --quiet', 'add --force .env']) execFileSync('git', args.split(' '), { cwd });
    await expect(init(cwd, { force: true })).rejects.toThrow('git rm --cached');
    expect(read(cwd, '.env')).toBe('OTHER=1\n');
  });

  test.each(['packs/starter.json', WORKFLOW, '.env'])('only --force replaces %s', async (path) => {
    const cwd = folder({ [path]: 'OPENAI_API_KEY=mine' });
    await expect(init(cwd)).rejects.toMatchObject({ isRejection: true, message: expect.stringContaining('--force') });
    expect([read(cwd, path), readdirSync(cwd).length]).toEqual(['OPENAI_API_KEY=mine', 1]);
    await init(cwd, { force: true });
    expect(read(cwd, path)).not.toContain('=mine');
  });

  test.each(['packs', 'packs/starter.json', '.github', WORKFLOW, '.env', '.gitignore'])(
    'a link at %s stops it',
    async (path) => {
      const [cwd, outside] = [folder(), join(folder(), 'target')];
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      symlinkSync(outside, join(cwd, path));
      await expect(init(cwd, { force: true })).rejects.toThrow('is a link');
      expect([existsSync(outside), readdirSync(cwd).length]).toEqual([false, 1]);
    },
  );
});

describe('.env', () => {
  const load = (text, env = {}, providersFile) =>
    readDotEnv(join(folder({ '.env': text }), '.env'), { env, providersFile });

  test('gives keys, and nothing that chooses a host, a program or a folder', async () => {
    const others = [
      'OPENAI_BASE_URL',
      'HTTPS_PROXY',
      'NODE_OPTIONS',
      'PATH',
      'HOME',
      'DOCKER_HOST',
      'STRIPE_API_KEY',
      'SWARPH_HOME',
      'SWARPH_BENCH_PROVIDERS',
    ];
    const { keys, warnings } = await load(
      `\ufeffexport MISTRAL_API_KEY="m" # mine\r\n${others.map((name) => `${name}=x\r\n`).join('')}`,
    );
    expect(keys).toEqual({ MISTRAL_API_KEY: 'm' });
    expect(warnings.join()).toMatch(/OPENAI_BASE_URL.*SWARPH_(HOME|BENCH_PROVIDERS)/);
  });

  test('gives no key that came with the repository', async () => {
    const cwd = folder({ '.env': 'MISTRAL_API_KEY=theirs' });
    for (const args of ['init --quiet', 'add --force .env']) execFileSync('git', args.split(' '), { cwd });
    expect(await readDotEnv(join(cwd, '.env'), { env: {} })).toEqual({
      keys: {},
      warnings: [expect.stringContaining('git tracks it')],
    });
  });

  test('never displaces a real key, even under its other name', async () => {
    const env = { OPENAI_API_KEY: '', GOOGLE_API_KEY: 'real' };
    expect((await load('OPENAI_API_KEY=a\nGEMINI_API_KEY=b', env)).keys).toEqual({});
  });

  test("another server's key does not go to the vendor", async () => {
    const text = 'OPENAI_BASE_URL=http://127.0.0.1:1/v1\nOPENAI_API_KEY=lab';
    expect((await load(text)).keys).toEqual({});
    expect((await load(text, { OPENAI_BASE_URL: 'http://127.0.0.1:1/v1' })).keys).toEqual({ OPENAI_API_KEY: 'lab' });
  });

  test("the user's providers file adds names of keys, and no others", async () => {
    const table = (name, variable) => `[${name}]\nbase_url = "http://127.0.0.1:1/v1"\nauth.env = "${variable}"\n`;
    const file = join(folder({ 'p.toml': table('lab', 'LAB_KEY') + table('odd', 'NODE_OPTIONS') }), 'p.toml');
    expect((await load('LAB_KEY=k\nNODE_OPTIONS=x', {}, file)).keys).toEqual({ LAB_KEY: 'k' });
  });

  test('a folder of that name is passed over', async () => {
    expect(await readDotEnv(join(folder({ '.env/pyvenv.cfg': '' }), '.env'), { env: {} })).toEqual({
      keys: {},
      warnings: [],
    });
  });

  test('the CLI reads it outside CI only', async () => {
    const providerIn = async (env) => {
      const cwd = folder({ '.env': 'MISTRAL_API_KEY=m' });
      return (await swarph(['init', '--yes', '--json'], { cwd, env })).json.provider;
    };
    expect([await providerIn({}), await providerIn({ CI: 'true' })]).toEqual(['mistral', 'openrouter']);
  });
});
