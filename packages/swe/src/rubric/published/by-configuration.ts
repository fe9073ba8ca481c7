import { groupBy } from '@swarph/base';
import type { Regrade } from './regrade.ts';
import { MADE_BY } from './sources.ts';

/** What one of OpenSwarm's configurations resolved, by swarph's grades. */
export interface PublishedConfiguration {
  configuration: string;
  /** Each distinct patch counts once, since some files repeat another's prediction. */
  instances: { instance_id: string; patches: number; resolved: number }[];
}

export function sumUpByConfiguration({ predictions }: Regrade): PublishedConfiguration[] {
  const graded = [...groupBy(predictions, ({ file }) => file)]
    .flatMap(([file, rows]) => {
      const makers = MADE_BY.get(file) ?? [];
      return rows.map((row, index) => ({ ...row, configuration: makers[index] ?? makers[0] ?? 'not stated' }));
    })
    .filter(({ outcome }) => outcome !== 'skipped');
  const byConfiguration = groupBy(graded, ({ configuration }) => configuration);
  const inOrder = new Set([...[...MADE_BY.values()].flat(), ...byConfiguration.keys()]);
  return [...inOrder]
    .filter((configuration) => byConfiguration.has(configuration))
    .map((configuration) => {
      const byInstance = groupBy(byConfiguration.get(configuration)!, ({ instance_id }) => instance_id);
      const instances = [...byInstance].map(([instance_id, rows]) => ({
        instance_id,
        patches: new Set(rows.map(({ patch_hash }) => patch_hash)).size,
        resolved: new Set(rows.filter(({ outcome }) => outcome === 'resolved').map(({ patch_hash }) => patch_hash))
          .size,
      }));
      return { configuration, instances };
    });
}
