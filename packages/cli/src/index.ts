#!/usr/bin/env node
// Starts the CLI from V8's compiled code where the build saved it. Parsing and compiling are half of the time that
// `validate` takes, and Node 20 has no compile cache of its own. Another version of V8 just compiles the source.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** Set by the build, for its warm-up runs. The first to load a chunk saves it. */
const isSaving = process.env.SWARPH_SAVE_COMPILED_CODE !== undefined;
const toSave = new Map<string, Script>();

function load(file: string): unknown {
  const compiledFile = `${file}.v8`;
  if (file in require.cache) return require(file);
  const cachedData = existsSync(compiledFile) ? readFileSync(compiledFile) : undefined;
  if (!cachedData && !isSaving) return require(file);

  const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, 'utf8')}\n})`;
  const script = new Script(source, { filename: file, cachedData });
  if (!cachedData) toSave.set(compiledFile, script);

  // In Node's own cache, so that a chunk that Node loads later shares this copy.
  const loaded = { id: file, filename: file, loaded: true, exports: {} };
  require.cache[file] = loaded as NodeJS.Module;
  const requireFromHere = (id: string): unknown => (id.startsWith('.') ? load(join(dirname(file), id)) : require(id));
  script.runInThisContext()(loaded.exports, requireFromHere, loaded, file, dirname(file));
  return loaded.exports;
}

if (isSaving)
  process.on('exit', () => toSave.forEach((script, file) => writeFileSync(file, script.createCachedData())));
load(join(__dirname, 'main.js'));
