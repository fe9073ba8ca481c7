import { groupBy, hasVerdict } from '@swarph/base';
import type { Attempt, Configuration, SolveReport } from '../solve/solve-report.ts';
import type { Conditions } from './rubric.ts';

/** What one configuration did under one set of conditions, in all runs. */
export interface Cell {
  conditions: Conditions;
  configuration: Configuration;
  /** Every attempt with a verdict, oldest first. */
  judged: Attempt[];
  /**
   * One attempt for each instance that was tried: the first with a verdict, as counting later ones would reward
   * trying until it passes, or else the last.
   */
  counted: Attempt[];
}

export const conditionsKey = ({ level, tests, knowledge }: Conditions): string => `${level} ${tests} ${knowledge}`;

/** In order of level. Within a level, configurations are in the order in which they were first run. */
export function cellsOf(reports: readonly SolveReport[], levelOf: typeof ownLevel = ownLevel): Cell[] {
  const oldestFirst = reports.toSorted((a, b) => Date.parse(a.started_at) - Date.parse(b.started_at));
  const entries = oldestFirst.flatMap((report) =>
    report.attempts.map((attempt) => ({
      conditions: { level: levelOf(attempt, report), tests: report.tests, knowledge: report.knowledge },
      configuration: report.configurations.find(({ label }) => label === attempt.configuration)!,
      attempt,
    })),
  );
  const byConditions = groupBy(entries, ({ conditions }) => conditionsKey(conditions));
  return [...byConditions.keys()].sort().flatMap((key) => {
    const groups = groupBy(byConditions.get(key)!, ({ configuration }) => configuration.label);
    return [...groups.values()].map((group) => {
      const { conditions, configuration } = group[0]!;
      return { conditions, configuration, ...sortOut(group.map(({ attempt }) => attempt)) };
    });
  });
}

function ownLevel({ level }: Attempt, { instances }: SolveReport): string {
  return level ?? instances;
}

function sortOut(attempts: readonly Attempt[]): Pick<Cell, 'judged' | 'counted'> {
  // A resumed run reports again the attempts that it took over, down to the time that they took.
  const distinct = groupBy(attempts.filter(hasVerdict), ({ instance_id, patch, turns, seconds }) =>
    JSON.stringify([instance_id, patch, turns, seconds]),
  );
  const judged = [...distinct.values()].map(([first]) => first!);
  const byInstance = groupBy(attempts, ({ instance_id }) => instance_id);
  return { judged, counted: [...byInstance.values()].map((tries) => tries.find(hasVerdict) ?? tries.at(-1)!) };
}
