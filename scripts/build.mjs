// Bundles the CLI and the library into dist/, with the library's type declarations beside them.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';
import { build } from 'esbuild';

const TYPES = 'dist/types';

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** Compiling the pack schema at run time would triple the start-up of `validate`. */
const precompiledSchema = {
  name: 'precompiled-schema',
  setup(bundler) {
    bundler.onLoad({ filter: /compiled-schema\.ts$/ }, ({ path }) => {
      const ajv = new Ajv({ ...readJson(join(dirname(path), 'ajv-options.json')), code: { source: true, esm: true } });
      ajv.addSchema(readJson('schemas/pack.schema.json'), 'pack');
      return { contents: standaloneCode(ajv, { matchesSchema: 'pack' }) };
    });
  },
};

function bundle() {
  return build({
    entryPoints: { cli: 'packages/cli/src/index.ts', index: 'packages/library/src/index.ts' },
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    // Bundled CommonJS packages still require Node's own modules.
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    plugins: [precompiledSchema],
    logLevel: 'warning',
  });
}

/** Consumers have no `@swarph/*` packages, so those imports become relative paths. */
function emitTypes() {
  const flags = ['--noEmit', 'false', '--emitDeclarationOnly', '--noCheck', '--rootDir', 'packages', '--outDir', TYPES];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
  for (const name of readdirSync(TYPES, { recursive: true }).filter((path) => path.endsWith('.d.ts'))) {
    const file = join(TYPES, name);
    const toRoot = relative(dirname(file), TYPES).replaceAll('\\', '/');
    const declarations = readFileSync(file, 'utf8')
      .replace(/(['"])@swarph\/(\w+)\1/g, `'${toRoot}/$2/src/index.js'`)
      .replace(/(['"])(\.\.?\/[^'"]+)\.ts\1/g, "'$2.js'");
    writeFileSync(file, declarations);
  }
}

rmSync('dist', { recursive: true, force: true });
await bundle();
emitTypes();
