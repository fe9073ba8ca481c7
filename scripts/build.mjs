// Bundles the CLI and the library into dist/, with the library's type declarations beside them.
// --code-only leaves out what only a published package needs.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, readdirSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'rolldown';

const TYPES = 'dist/types';
const BROWSER = 'packages/report/src/html/browser';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));
const tsc = (...flags) =>
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });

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
 * CommonJS, because Node 20's ES module loader alone takes half of the start-up that `validate` may have. Rolldown,
 * because it splits chunks through a package's index.ts, so that a command loads only what it uses.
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
    plugins: [precompiledSchema],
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

/** See packages/engine/src/scoring/maths/libraries.ts. Gives the `imports` that lead to the bundles. */
async function bundleMathsLibraries() {
  const imports = {};
  for (const [name, library] of Object.entries(readJson('packages/engine/package.json').imports)) {
    imports[name] = `./maths/${name.slice(1)}.js`;
    await build({
      cwd: resolve('packages/engine'),
      input: library,
      platform: 'node',
      transform: { target: 'node20' },
      output: { file: resolve('dist', imports[name]), format: 'cjs', exports: 'named', minify: true },
    });
  }
  return imports;
}

/** The scripts and styles that the pages embed. */
async function bundleForBrowsers() {
  for (const name of ['task-table', 'reload-when-ended']) {
    await build({
      input: join(BROWSER, `${name}.ts`),
      transform: { target: 'es2022' },
      output: { file: `dist/browser/${name}.js`, format: 'iife', minify: true },
    });
  }
  // The rules for phones override the others, so they go last.
  const sheets = readdirSync(join(BROWSER, 'styles')).sort((a, b) => (a === 'phone.css') - (b === 'phone.css'));
  const styles = sheets.map((name) => readFileSync(join(BROWSER, 'styles', name), 'utf8'));
  writeFileSync('dist/browser/page.css', styles.join(''));
}

/** Consumers have neither the `@swarph/*` packages nor zod, so those imports become relative paths. */
function emitTypes() {
  tsc('--noEmit', 'false', '--emitDeclarationOnly', '--noCheck', '--rootDir', 'packages', '--outDir', TYPES);
  for (const name of readdirSync(TYPES, { recursive: true }).filter((path) => path.endsWith('.d.ts'))) {
    const file = join(TYPES, name);
    const toRoot = relative(dirname(file), TYPES).replaceAll('\\', '/');
    const declarations = readFileSync(file, 'utf8')
      .replace(/(['"])@swarph\/(\w+)\1/g, `'${toRoot}/$2/src/index.js'`)
      .replace(/(['"])zod\/(?:v4\/)?(mini|core)\1/g, `'${toRoot}/zod/v4/$2/index.js'`)
      .replace(/(['"])(\.\.?\/[^'"]+)\.ts\1/g, "'$2.js'");
    writeFileSync(file, withoutNodeTypes(declarations));
  }
  // The types of stored formats are inferred from their schemas, through zod's own declarations.
  const zod = realpathSync('packages/base/node_modules/zod');
  for (const part of ['LICENSE', 'v4/core', 'v4/mini', 'v4/locales']) {
    cpSync(join(zod, part), join(TYPES, 'zod', part), {
      recursive: true,
      filter: (path) => !/\.(c?js|cts|json)$/.test(path),
    });
  }
}

/** Users need not have Node's types. They stand only in internal functions, which the packages' index files lead to. */
function withoutNodeTypes(declarations) {
  return declarations
    .replace(/\bBuffer\b/g, 'Uint8Array')
    .replaceAll('NodeJS.Signals', 'string')
    .replace(/^import (?:type \{|\{ type) (\w+) \} from 'node:\w+';$/gm, 'type $1 = unknown;');
}

const startedAt = new Date();
rmSync('dist', { recursive: true, force: true });
await bundle();
const imports = await bundleMathsLibraries();
await bundleForBrowsers();
if (!process.argv.includes('--code-only')) emitTypes();
writeFileSync('dist/package.json', `${JSON.stringify({ type: 'commonjs', imports })}\n`);
// Tests build again if a source is newer than this file, as is one that was edited during the build.
utimesSync('dist/package.json', startedAt, startedAt);
