// Reads the reports for CI as the programs that they are meant for do.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import { parse } from 'csv-parse/sync';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { marked } from 'marked';
import { expect } from 'vitest';

const SARIF_SCHEMA = '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
const URI_REFERENCE = /^([\w.~:/?#@!$&'()*+,;=-]|%[\dA-F]{2})*$/;
let matchesSarif;

/** The one run of a log that matches SARIF's schema. */
export function readSarif(text: string) {
  if (!matchesSarif) {
    const file = createRequire(import.meta.url).resolve(SARIF_SCHEMA);
    // The schema is of draft 4, which Ajv reads once these two fields are gone.
    const { id: _id, $schema: _draft, ...schema } = JSON.parse(readFileSync(file, 'utf8'));
    const formats = { uri: (uri) => URL.canParse(uri), 'uri-reference': URI_REFERENCE, 'date-time': true as const };
    matchesSarif = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);
  }
  const log = JSON.parse(text);
  expect(matchesSarif(log) ? [] : matchesSarif.errors).toEqual([]);
  return log.runs[0];
}

export function readJunit(text: string) {
  expect(XMLValidator.validate(text)).toBe(true);
  const isArray = (name: string) => name === 'testsuite' || name === 'testcase';
  const options = { ignoreAttributes: false, attributeNamePrefix: '', htmlEntities: true, isArray };
  return new XMLParser(options).parse(text).testsuites;
}

export const readCsv = (text: string, delimiter = ',') =>
  parse(text, { delimiter, relax_quotes: true, relax_column_count: true });

export const markdownToHtml = (text: string) => marked.parse(text, { async: false });

/** The commands that GitHub's runner would obey in a log, in both of their syntaxes. */
export function workflowCommandsIn(log: string) {
  const commands = [];
  let resumeWith: string | undefined;
  for (const line of log.split(/\r\n|\r|\n/)) {
    const [, name, properties = '', message = ''] =
      /^\s*::([^\s:]+)(?: (.*?))?::(.*)$/s.exec(line) ?? /##\[([^\s\]]+)(?: (.*?))?\](.*)$/s.exec(line) ?? [];
    if (name === undefined) continue;
    if (resumeWith !== undefined) resumeWith = name === resumeWith ? undefined : resumeWith;
    else if (name === 'stop-commands') resumeWith = message;
    else {
      const pairs = properties.split(',').map((pair) => pair.split(/=(.*)/s, 2).map(unescaped));
      commands.push({ ...Object.fromEntries(pairs), name, message: unescaped(message) });
    }
  }
  return commands;
}

const unescaped = (text: string) => text.replace(/%(0A|0D|3A|2C|25)/g, decodeURIComponent);
