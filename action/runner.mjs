// Talks to GitHub's runner. These scripts run before swarph is built, so they import only from Node.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';

const CONTROL_CHARACTERS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** @param {unknown} text */
const oneLine = (text) => String(text).replace(CONTROL_CHARACTERS, ' ');

/**
 * @param {string} name
 * @param {string | number} value
 */
export function setOutput(name, value) {
  appendFileSync(process.env.GITHUB_OUTPUT, `${name}=${oneLine(value)}\n`);
}

/** @param {string} markdown */
export function addToSummary(markdown) {
  appendFileSync(process.env.GITHUB_STEP_SUMMARY, `${markdown}\n\n`);
}

/**
 * Untrusted lines as an indented code block, which nothing in them can end.
 * @param {string[]} lines
 */
export function codeBlock(lines) {
  return lines.map((line) => `    ${oneLine(line)}`).join('\n');
}

/**
 * @param {string} level
 * @param {string} message
 * @param {Record<string, unknown>} properties
 */
export function annotate(level, message, properties) {
  /** @param {unknown} text */
  const escaped = (text) => oneLine(text).replaceAll('%', '%25');
  const pairs = Object.entries(properties)
    .filter(([, value]) => value != null)
    .map(([name, value]) => `${name}=${escaped(value).replace(/[:,]/g, encodeURIComponent)}`);
  console.log(`::${level} ${pairs.join(',')}::${escaped(message)}`);
}

/**
 * Whatever `work` prints is only text to the runner.
 * @template Result
 * @param {() => Result} work
 */
export function withCommandsStopped(work) {
  const token = randomUUID();
  console.log(`::stop-commands::${token}`);
  try {
    return work();
  } finally {
    console.log(`\n::${token}::`);
  }
}

/**
 * Runs a step that returns its outcome. If it throws, it did not run, and says why.
 * @param {string} subject
 * @param {() => string} work
 */
export function runStep(subject, work) {
  try {
    setOutput('outcome', work());
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    annotate('error', message, { title: `Did not run (${subject})` });
    addToSummary(`## swarph: ${subject} did not run\n\n${codeBlock([message])}`);
    setOutput('outcome', 'not-run');
  }
}
