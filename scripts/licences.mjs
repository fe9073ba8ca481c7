// The bundles hold copies of other people's code, whose licences ask that their text and notices go with each copy.
import { readFileSync, writeFileSync } from 'node:fs';
import license from 'rollup-plugin-license';

const RULE = `\n\n${'='.repeat(80)}\n\n`;
/** Licences of code that a library has itself copied, which its own licence file only points to. */
const INNER_LICENCES = { echarts: 'packages/report/node_modules/echarts/licenses/LICENSE-d3' };

const libraries = new Map();

/** A plugin that notes the libraries in a bundle. */
export function collectLicences() {
  const output = (found) => found.forEach((library) => libraries.set(`${library.name} ${library.version}`, library));
  return license({ thirdParty: { multipleVersions: true, output } });
}

function describeLibrary(title) {
  const { name, license: id, licenseText, noticeText, author } = libraries.get(title);
  const credit = author?.name ? ` Its author is ${author.name}.` : '';
  const withoutFile = `The package has no licence file. It names ${id}, whose text is given for others in this file.${credit}`;
  const inner = INNER_LICENCES[name] && readFileSync(INNER_LICENCES[name], 'utf8');
  const parts = [`${title} (${id})`, licenseText ?? withoutFile, noticeText, inner];
  return parts
    .filter(Boolean)
    .map((text) => text.trim())
    .join('\n\n');
}

export function writeLicences(file) {
  const sections = [...libraries.keys()].sort((a, b) => a.localeCompare(b, 'en')).map(describeLibrary);
  writeFileSync(file, `${['The files in this folder include these libraries.', ...sections].join(RULE)}\n`);
}
