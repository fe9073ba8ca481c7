import { expect, test } from 'vitest';
import { createImportCheck } from './product-code.ts';
import { isTestPath } from './test-paths.ts';

const isProduct = (target, files) =>
  createImportCheck(
    Object.entries(files).map(([path, text]) => ({ path, text })),
    isTestPath,
  )(target);

test.each([
  ['src/spec/units.js', { 'src/index.js': "const { MS } = require('./spec/units.js');" }],
  ['src/spec/units.ts', { 'src/a/b.ts': '} from "../spec/units.js";' }],
  ['src/spec/units.ts', { 'src/b.ts': "import { MS } from '@/spec/units';" }],
  ['src/spec/units.js', { 'src/a.js': "import './spec';", 'src/spec/index.js': "export * from './units';" }],
  ['lib/api/spec/path.rb', { 'lib/api.rb': "require 'api/spec/path'" }],
  ['lib/spec/path.rb', { 'lib/api.rb': "require_relative 'spec/path'" }],
  ['src/stats/tests/welch.py', { 'src/stats/api.py': 'from stats.tests import anova as a, welch' }],
  ['stats/t_test.py', { 'stats/core/api.py': '    from ..t_test import run' }],
  ['stats/tests.py', { 'stats/__init__.py': 'from . import tests' }],
])('%s is product code with %j', (target, files) => expect(isProduct(target, files)).toBe(true));

test.each([
  ['test/helper.js', { 'test/a.test.js': "require('./helper')" }],
  ['test/setup.js', { 'vite.config.js': "import './test/setup.js'" }],
  ['test/data.js', { 'benchmarks/run.js': "require('../test/data')" }],
  ['test/data.js', { 'README.md': "require('./test/data')", 'a.js': "// require('./test/data')" }],
  ['test/util.js', { 'src/a.js': "require('util'); require('./util')" }],
  ['tests/json.py', { 'pkg/a.py': 'import json' }],
  ['tests/utils.py', { 'conftest.py': 'from tests.utils import a', 'pkg/a.py': 'from .utils import a' }],
])('%s is a test with %j', (target, files) => expect(isProduct(target, files)).toBe(false));
