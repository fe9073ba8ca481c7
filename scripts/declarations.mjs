// Joins the declarations that the library's exports reach into one file, which needs no other package's types.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'rolldown';

const EMITTED = resolve(`node_modules/.cache/declarations-${process.pid}`);

/** The emitted files lie outside the workspace's packages, so their imports are resolved as the sources' are. */
const resolveAsSource = {
  name: 'resolve-as-source',
  resolveId: {
    // The declarations plug-in would otherwise go first, and could find another checkout's packages through NODE_PATH.
    order: 'pre',
    handler(specifier) {
      const [scope, name] = specifier.split('/');
      if (scope === '@swarph') return join(EMITTED, name, 'src/index.d.ts');
      if (scope === 'zod') return this.resolve(specifier, resolve('packages/base/src/index.d.ts'));
      return null;
    },
  },
};

/** zod's directive covers only the next line, and the bundler joins that line to it. */
const ZOD_DIRECTIVE = '/** @ts-ignore Cast variance */';

export async function bundleDeclarations(dir) {
  const { dts } = await import('rolldown-plugin-dts');
  const flags = [
    '--noEmit',
    'false',
    '--emitDeclarationOnly',
    '--noCheck',
    '--rootDir',
    'packages',
    '--outDir',
    EMITTED,
  ];
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
  try {
    await build({
      input: { index: join(EMITTED, 'library/src/index.d.ts') },
      platform: 'node',
      checks: { bundlerTimings: false },
      treeshake: { moduleSideEffects: false },
      plugins: [resolveAsSource, dts({ dtsInput: true, tsconfig: false })],
      output: { dir },
    });
    const file = join(dir, 'index.d.ts');
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(ZOD_DIRECTIVE, `\n${ZOD_DIRECTIVE}\n`));
  } finally {
    rmSync(EMITTED, { recursive: true, force: true });
  }
}
