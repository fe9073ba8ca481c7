// Bundles the CLI and the library into dist/, with the library's type declarations and the licences of
// what is bundled. --code-only leaves out those two, which only a published package needs.
import { chmodSync, readFileSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'rolldown';
import { Visitor } from 'rolldown/utils';
import { bundleDeclarations } from './declarations.mjs';
import { collectLicences, writeLicences } from './licences.mjs';

const IS_CODE_ONLY = process.argv.includes('--code-only');
const BROWSER = 'packages/report/src/html/browser';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const licencePlugins = () => (IS_CODE_ONLY ? [] : [collectLicences()]);

/** Compiling the pack schema at run time would triple the start-up of `validate`. */
const precompiledSchema = {
  name: 'precompiled-schema',
  load(path) {
    if (!path.endsWith('compiled-schema.ts')) return null;
    const ajv = new Ajv({ ...readJson(join(dirname(path), 'ajv-options.json')), code: { source: true, esm: true } });
    ajv.addSchema(readJson('schemas/pack.schema.json'), 'pack');
    return standaloneCode(ajv, { matchesSchema: 'pack' });
  },
};

/**
 * V8 looks up the Unicode classes of each regular expression literal when it parses a file, used or not, which took
 * a tenth of the start-up. A call of RegExp means the same, and waits until it is reached.
 */
const deferredUnicodeClasses = {
  name: 'deferred-unicode-classes',
  renderChunk(code) {
    const literals = [];
    const collect = (node) => node.regex && /\\p\{/i.test(node.regex.pattern) && literals.push(node);
    new Visitor({ Literal: collect }).visit(this.parse(code));
    return literals.reduceRight(
      (text, { start, end, regex: { pattern, flags } }) =>
        `${text.slice(0, start)} RegExp(${JSON.stringify(pattern)}, '${flags}')${text.slice(end)}`,
      code,
    );
  },
};

/**
 * CommonJS, because it starts sooner than ES modules do on Node 20. Rolldown, because it splits chunks
 * through a package's index.ts, so that a command loads only what it uses.
 */
async function bundle() {
  await build({
    input: {
      cli: 'packages/cli/src/main.ts',
      index: 'packages/library/src/index.ts',
    },
    platform: 'node',
    transform: { target: 'node20' },
    resolve: { mainFields: ['module', 'main'] },
    plugins: [precompiledSchema, deferredUnicodeClasses, ...licencePlugins()],
    output: {
      dir: 'dist',
      format: 'cjs',
      chunkFileNames: 'chunks/[name]-[hash].js',
      minify: true,
      strict: true,
    },
  });
  chmodSync('dist/cli.js', 0o755);
}

/** See packages/engine/src/scoring/maths/libraries.ts. The root's `imports` lead to these bundles. */
async function bundleScoringLibraries() {
  const { imports } = readJson('package.json');
  for (const [name, library] of Object.entries(readJson('packages/engine/package.json').imports)) {
    await build({
      cwd: resolve('packages/engine'),
      input: library,
      platform: 'node',
      transform: { target: 'node20' },
      plugins: licencePlugins(),
      output: { file: resolve(imports[name]), format: 'cjs', exports: 'named', minify: true },
    });
  }
}

/** The scripts and styles that the pages embed. */
async function bundleForBrowsers() {
  for (const name of ['task-table', 'live']) {
    await build({
      input: join(BROWSER, `${name}.ts`),
      transform: { target: 'es2022' },
      plugins: licencePlugins(),
      output: { file: `dist/browser/${name}.js`, format: 'iife', minify: true },
    });
  }
  // The rules for phones override the others, so they go last.
  const sheets = readdirSync(join(BROWSER, 'styles')).sort((a, b) => (a === 'phone.css') - (b === 'phone.css'));
  const styles = sheets.map((name) => readFileSync(join(BROWSER, 'styles', name), 'utf8'));
  writeFileSync('dist/browser/page.css', styles.join(''));
}

const startedAt = new Date();
rmSync('dist', { recursive: true, force: true });
await bundleScoringLibraries();
await bundleForBrowsers();
await bundle();
// Tests build again if a source is newer than this file, as is one that was edited during the build.
utimesSync('dist/cli.js', startedAt, startedAt);
if (!IS_CODE_ONLY) {
  writeLicences('dist/THIRD-PARTY-LICENSES.txt');
  await bundleDeclarations('dist');
}
