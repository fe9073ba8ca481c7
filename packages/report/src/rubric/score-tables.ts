import { dollars, listSome } from '@swarph/base';
import type { LevelRecommendation, RunFacts, Score } from '@swarph/swe';
import type { Blocks } from '../blocks/blocks.ts';
import { explainRecommendation } from '../solving/recommendation.ts';
import { percentIntervalText } from '../text/intervals.ts';
import { NO_FIGURE, countText, testsText, wholeTable } from './table.ts';

export function scoreTable(scores: readonly Score[]): Blocks {
  const header = ['Level', 'Configuration', 'Tests', 'Resolved', '95% interval', 'Attempts', 'Unsure'];
  const rows = scores.map((score) => [
    score.level,
    score.configuration,
    testsText(score),
    resolvedText(score),
    score.interval ? percentIntervalText(score.interval) : NO_FIGURE,
    attemptsText(score),
    String(score.unsure_ids.length),
    costText(score),
    score.mean_tool_calls?.toFixed(1) ?? NO_FIGURE,
    listSome(score.instance_ids) || NO_FIGURE,
  ]);
  return wholeTable('Scores', [...header, 'Dollars per resolve', 'Tool calls', 'Instances'], rows, 'lllrrrrrrl');
}

function resolvedText({ resolved, suspect, attempts, instance_ids: ids }: Score): string {
  if (attempts === 0) return 'no verdict';
  return countText(resolved, ids.length) + (suspect > 0 ? ` (${suspect} suspect)` : '');
}

function attemptsText({ attempts, resolved_attempts: resolved, instance_ids: ids, unsure_ids: unsure }: Score): string {
  return attempts > ids.length - unsure.length ? `${attempts} (${resolved} resolved)` : String(attempts);
}

function costText({ resolved, usd_per_resolve: usd }: Score): string {
  if (resolved === 0) return NO_FIGURE;
  return usd === null ? 'unknown' : dollars(usd);
}

export function recommendationTable(recommendations: readonly LevelRecommendation[]): Blocks {
  const rows = recommendations.map((entry) => [
    entry.level,
    testsText(entry),
    String(entry.instances),
    entry.configuration ?? 'none',
    explainRecommendation(entry),
  ]);
  return wholeTable('Recommended', ['Level', 'Tests', 'Instances', 'Recommended', 'Why'], rows, 'llrl');
}

export function runTable(runs: readonly RunFacts[]): Blocks {
  const rows = runs.map((run) => [
    run.finished ? run.file : `${run.file} (unfinished)`,
    run.started_at.slice(0, 10),
    run.swarph_version,
    run.instances,
    run.configurations.join('; '),
    run.sandbox,
    settingsText(run.settings),
  ]);
  return wholeTable(
    'Runs',
    ['File', 'Date', 'swarph', 'Instances', 'Configurations', 'Sandbox', 'Settings'],
    rows,
    'l',
  );
}

function settingsText(settings: RunFacts['settings']): string {
  const set = Object.entries(settings).filter(([, value]) => value !== null);
  return set.map(([name, value]) => `${name} ${JSON.stringify(value)}`).join(', ');
}
