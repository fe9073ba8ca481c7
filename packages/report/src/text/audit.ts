import { counted, groupBy, listSome, percent, shorten } from '@swarph/base';
import type { Audit, RunReport } from '@swarph/bench';

/** A part of an audit, in words that every format shows. The first row is the table's header. */
export interface AuditSection {
  title: string;
  lead: string;
  rows: string[][];
}

const SEVERITIES = ['error', 'warning', 'info'];

/** Of each list, at most `mostRows` are given. */
export function auditSections({ audit, board }: RunReport, mostRows: number): AuditSection[] {
  if (!audit) return [];
  const {
    harness,
    scorers,
    reported,
    rescored,
    metrics,
    outages,
    disagreements,
    deferred,
    left_out: leftOut,
    findings,
  } = audit;
  const shareText = (share: number | null | undefined): string => (typeof share === 'number' ? percent(share) : '');
  const hasShares = board.some(({ accuracy }) => accuracy !== null);
  const theirText = (score: number | null | undefined): string => (hasShares ? shareText(score) : String(score ?? ''));
  const countOf = (calls: readonly { label: string }[], label: string): string =>
    String(calls.filter((call) => call.label === label).length);
  const kept = Object.entries(deferred).map(
    ([scorer, count]) => `Our engine has no second opinion on ${counted(count, 'reply', 'replies')} under ${scorer}.`,
  );
  const sections: AuditSection[] = [
    {
      title: `Beside ${harness}`,
      lead: [
        `Its scorer: ${listSome(scorers) || 'none'}.`,
        `The board has ${audit.ranked_by === 'harness' ? 'its' : 'our'} verdicts.`,
        ...kept,
        ...(leftOut.length > 0
          ? [
              `Left out for every model, as one has no reply: ${counted(leftOut.length, 'task')} (${listSome(leftOut)}).`,
            ]
          : []),
      ].join(' '),
      rows: [
        ['model', 'its score', 'ours', 'disagreements', 'outages'],
        ...board.map(({ label }) => [
          label,
          theirText(reported[label]),
          shareText(rescored[label]),
          countOf(disagreements, label),
          countOf(outages, label),
        ]),
      ],
    },
    {
      title: "The log's figures",
      lead: 'Each is on its own scale.',
      rows: [
        ['model', 'figure', 'value'],
        ...board.flatMap(({ label }) =>
          Object.entries(metrics[label] ?? {}).map(([name, value]) => [label, name, String(value)]),
        ),
      ],
    },
    {
      title: 'Outages',
      lead:
        `${counted(outages.length, 'call')} got no reply, and ${harness} scored ` +
        `${outages.filter(({ scored_as_wrong }) => scored_as_wrong).length} of them as wrong.`,
      rows: [['model', 'tasks', 'cause'], ...listOutages(outages)],
    },
    {
      title: 'Disagreements',
      lead: `Our engine gives ${counted(disagreements.length, 'reply', 'replies')} the other verdict.`,
      rows: [
        ['model', 'task', 'key', 'we read', 'we say', 'the reply ends'],
        ...disagreements.map(({ label, task_id, key, answer, correct, reply_end: end }) => [
          label,
          task_id,
          shorten(key, 24),
          shorten(answer ?? 'nothing', 24),
          correct ? 'right' : 'wrong',
          end.length > 50 ? `…${end.slice(-49)}` : end,
        ]),
      ],
    },
    {
      title: 'Defects in the dataset',
      lead: `${counted(findings.length, 'finding')}, the gravest first.`,
      rows: [
        ['task', 'rule', 'finding'],
        ...findings
          .toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity))
          .map(({ task_id, task_ids = [], rule, message }) => [task_id ?? listSome(task_ids, 2), rule, message]),
      ],
    },
  ];
  return sections
    .filter(({ rows }) => rows.length > 1)
    .map((section, index) => {
      const isCut = index > 0 && section.rows.length > mostRows + 1;
      return isCut
        ? {
            ...section,
            lead: `${section.lead} Here are ${mostRows}; --json has them all.`,
            rows: section.rows.slice(0, mostRows + 1),
          }
        : section;
    });
}

function listOutages(outages: Audit['outages']): string[][] {
  return [...groupBy(outages, ({ label, cause }) => `${label}\n${cause}`).values()].map((same) => [
    same[0]!.label,
    listSome([...new Set(same.map(({ task_id }) => task_id))], 3),
    same[0]!.cause,
  ]);
}
