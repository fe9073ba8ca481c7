// Poetry's dependency tables and Python lockfiles, as the requirements that uv reads.
import { isRecord } from '@swarph/base';

/** All three list `[[package]]` tables with a name and a version. */
export const LOCKFILES: readonly string[] = ['poetry.lock', 'uv.lock', 'pdm.lock'];

/** A dependency on a path, a URL or a git repository is no package of the index, and is left out. */
export function listPoetryRequirements(table: unknown): string[] {
  return Object.entries(isRecord(table) ? table : {}).flatMap(([name, declared]) => {
    if (name === 'python') return [];
    // A list gives a range for each Python or platform. The lockfile then decides.
    if (Array.isArray(declared)) return [name];
    const { version, extras, markers } = isRecord(declared) ? declared : { version: declared, extras: [], markers: 0 };
    if (typeof version !== 'string') return [];
    const withExtras = Array.isArray(extras) && extras.length > 0 ? `${name}[${extras.join(',')}]` : name;
    return [withExtras + toSpecifiers(version) + (typeof markers === 'string' ? `; ${markers}` : '')];
  });
}

function toSpecifiers(range: string): string {
  // The standard has no way to say "or".
  if (range.includes('|')) return '';
  const terms = range.match(/[\^~<>=!]*\s*\d[\w.*+!-]*/g) ?? [];
  return terms.map((term) => toSpecifier(term.replace(/\s/g, ''))).join(',');
}

function toSpecifier(term: string): string {
  const [, operator, version = ''] = /^(\D*)(.*)/.exec(term)!;
  if (operator === '' || operator === '=') return `==${version}`;
  if (operator !== '^' && operator !== '~') return term;
  const figures = /^[\d.]*\d/.exec(version)![0].split('.').map(Number);
  const firstNonZero = figures.findIndex((figure) => figure > 0);
  const fixedByCaret = firstNonZero < 0 ? figures.length - 1 : firstNonZero;
  const fixed = operator === '^' ? fixedByCaret : Math.min(1, figures.length - 1);
  return `>=${version},<${[...figures.slice(0, fixed), figures[fixed]! + 1].join('.')}`;
}

/** A package that is locked at several versions, for several Pythons, may take any from the lowest to the highest. */
export function listLockedVersions(lockfile: unknown): string[] {
  const packages = isRecord(lockfile) && Array.isArray(lockfile.package) ? lockfile.package.filter(isRecord) : [];
  const versions = new Map<string, string[]>();
  for (const { name, version, source } of packages) {
    const isFromIndex = !isRecord(source) || 'registry' in source || source.type === 'legacy';
    if (isFromIndex && typeof name === 'string' && typeof version === 'string')
      versions.set(name, [...(versions.get(name) ?? []), version]);
  }
  return [...versions].map(([name, locked]) => {
    locked.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    return locked.length === 1 ? `${name}==${locked[0]}` : `${name}>=${locked[0]},<=${locked.at(-1)}`;
  });
}
