import { type Finding, counted, groupBy, listSome, percent, refinedShare, shorten } from '@swarph/base';
import type { Audit, BoardRow, RunReport } from '@swarph/bench';
import { type Blocks, type Text, findings, link, pageOnly, paragraph, section, table } from '../blocks/blocks.ts';
import { addressOf } from '../html/browser/task-data.ts';

const LIMIT = { most: 10 };
const WIDEST_CELL = 160;

export function describeAudit({ audit, board, detail }: RunReport): Blocks {
  if (!audit) return null;
  const metrics = board.flatMap(({ label }) =>
    Object.entries(audit.metrics[label] ?? {}).map(([name, value]) => [label, name, String(value)]),
  );
  return [
    scoreSection(audit, board, (label) => detail[label]!.length),
    tableSection("The log's figures", 'each is on its own scale', ['model', 'figure', 'value'], metrics),
    outageSection(audit),
    disagreementSection(audit),
    audit.findings.length > 0 &&
      section(
        { title: 'Defects in the dataset', lead: `${counted(audit.findings.length, 'finding')}, the worst first` },
        findings(audit.findings, { ...LIMIT, placeOf: taskOfFinding }),
      ),
  ];
}

export function taskOfFinding({ task_id, task_ids = [] }: Finding): Text {
  const ids = (task_id === undefined ? task_ids : [task_id]).map((id) => shorten(id, 80));
  return ids.length > 0 && link(addressOf({ task: task_id ?? task_ids[0] }), listSome(ids, 2));
}

/** What the harness made of one reply. */
export function theirVerdictText(score: number | null): string {
  if (score === null) return 'no score';
  return score === 1 ? 'right' : score === 0 ? 'wrong' : `a score of ${score}`;
}

function tableSection(title: string, lead: string, header: string[], rows: Text[][], more?: Blocks): Blocks {
  const list = table({ name: title, header, rows, align: 'l', limit: LIMIT, widestCell: WIDEST_CELL });
  return rows.length > 0 && section({ title, lead }, list, pageOnly(more));
}

function replyLink({ label, task_id: task }: { label: string; task_id: string }): Text {
  return link(addressOf({ model: label, task }), task);
}

function scoreSection(audit: Audit, board: readonly BoardRow[], repliesOf: (label: string) => number): Blocks {
  const { harness, scorers, reported, rescored, outages, disagreements, deferred, left_out: leftOut } = audit;
  const hasShares = board.some(({ accuracy }) => accuracy !== null);
  const rows = board.map(({ label }) => {
    const shareText = (share: number | null = null): string =>
      share === null ? '' : percent(refinedShare(share, repliesOf(label)));
    const countOf = (calls: readonly { label: string }[], outcome: string): Text => {
      const count = calls.filter((call) => call.label === label).length;
      return count > 0 ? link(addressOf({ outcome, model: label }), String(count)) : '0';
    };
    const theirs = hasShares ? shareText(reported[label]) : String(reported[label] ?? '');
    return [
      label,
      theirs,
      shareText(rescored[label]),
      countOf(disagreements, 'Disagreement'),
      countOf(outages, 'Outage'),
    ];
  });
  const lead = [
    `scored by ${listSome(scorers) || 'no scorer'}.`,
    ` The board has ${audit.ranked_by === 'harness' ? 'its' : 'our'} verdicts.`,
    Object.entries(deferred).map(
      ([scorer, count]) =>
        ` Our engine has no second opinion on ${counted(count, 'reply', 'replies')} under ${scorer}.`,
    ),
    leftOut.length > 0 &&
      ` Left out for every model, as one has no reply: ${counted(leftOut.length, 'task')} (${listSome(leftOut)}).`,
  ];
  const header = ['model', 'its score', 'ours', 'disagreements', 'outages'];
  const title = `Beside ${harness}`;
  return section({ title, lead }, table({ name: title, header, rows, align: 'lr', widestCell: WIDEST_CELL }));
}

function outageSection({ harness, outages }: Audit): Blocks {
  const asWrong = outages.filter(({ scored_as_wrong }) => scored_as_wrong).length;
  const byCause = [...groupBy(outages, ({ label, cause }) => `${label}\n${cause}`).values()].map((same) => [
    same[0]!.label,
    listSome([...new Set(same.map(({ task_id }) => task_id))], 3),
    same[0]!.cause,
  ]);
  const each = table({
    name: 'Every outage',
    header: ['model', 'task', 'they say'],
    rows: outages.map((outage) => [outage.label, replyLink(outage), theirVerdictText(outage.their_score)]),
    align: 'l',
    limit: { most: 0 },
  });
  const lead = `${counted(outages.length, 'call')} got no reply, and ${harness} scored ${asWrong} of them as wrong.`;
  return tableSection('Outages', lead, ['model', 'tasks', 'cause'], byCause, [filterLink('Outage'), each]);
}

function disagreementSection({ disagreements }: Audit): Blocks {
  const rows = disagreements.map((each) => [
    each.label,
    replyLink(each),
    shorten(each.key, 24),
    shorten(each.answer ?? 'nothing', 24),
    theirVerdictText(each.their_score),
    each.correct ? 'right' : 'wrong',
    each.reply_end.length > 50 ? `…${each.reply_end.slice(-49)}` : each.reply_end,
  ]);
  const lead = `our engine gives ${counted(rows.length, 'reply', 'replies')} the other verdict.`;
  const header = ['model', 'task', 'key', 'we read', 'they say', 'we say', 'the reply ends'];
  return tableSection('Disagreements', lead, header, rows, filterLink('Disagreement'));
}

function filterLink(outcome: string): Blocks {
  return paragraph(link(addressOf({ outcome }), 'Show these tasks, with their prompts and replies'));
}
