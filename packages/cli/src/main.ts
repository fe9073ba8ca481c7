#!/usr/bin/env node
// Compiling is a third of the time that `validate` takes, and Node 20 has no compile cache. So the build saves V8's
// code for the one file that every command needs. Another version of V8 ignores it, and compiles the source.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import Module from 'node:module';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'core.js');
const compiled = `${filename}.v8`;
const script = new Script(Module.wrap(readFileSync(filename, 'utf8')), {
  filename,
  cachedData: existsSync(compiled) ? readFileSync(compiled) : undefined,
});
const core = Object.assign(new Module(filename), { loaded: true });
require.cache[filename] = core;
script.runInThisContext()(core.exports, require, core, filename, __dirname);
if (process.env.SWARPH_SAVE_COMPILED_CODE) process.on('exit', () => writeFileSync(compiled, script.createCachedData()));

void import('./program.ts').then(({ runProgram }) => runProgram(process.argv.slice(2)));
