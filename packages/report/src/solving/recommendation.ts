import { counted, listSome } from '@swarph/base';
import type { Recommendation } from '@swarph/swe';
import { type Blocks, paragraph, strong } from '../blocks/blocks.ts';

/** Why a configuration is recommended or none is, and what would change that. */
export function explainRecommendation(recommendation: Recommendation): string {
  const { margin, instances, configuration, reason, undecided, unsure, unpriced } = recommendation;
  const within = `within ${counted(Number((100 * margin).toFixed(1)), 'point')} of the best`;
  const isPriced = configuration === null || !unpriced.includes(configuration);
  const reasons: Record<Recommendation['reason'], string> = {
    'within-margin': `It is ${isPriced ? 'the cheapest that is ' : ''}shown to be ${within}, on ${counted(instances, 'instance')}.`,
    'too-few-instances': `On ${counted(instances, 'instance')}, none is shown to be ${within}.`,
    'unsure-instances': `Instances that are unsure, suspect or not tried leave it open which is ${within}.`,
    'nothing-resolved': 'No configuration resolved anything.',
    'nothing-to-compare': 'Only one configuration was tried.',
  };
  const sentences = [reasons[reason]];
  if (undecided) {
    const more = `About ${counted(undecided.more_instances, 'more instance')} would tell whether ${undecided.configuration}`;
    sentences.push(configuration === null ? `${more} is.` : `${more}, which is cheaper, is too.`);
  }
  if (unsure) sentences.push(`${unsure} may be good enough, but that depends on unsure instances.`);
  if (configuration !== null && unpriced.length > 0)
    sentences.push(`An unknown cost counts as the highest: ${listSome(unpriced)}.`);
  return sentences.join(' ');
}

export function describeRecommendation(recommendation: Recommendation): Blocks {
  const { configuration } = recommendation;
  const heading = configuration === null ? 'No recommendation.' : `Recommended: ${configuration}.`;
  return paragraph(strong(heading), ' ', explainRecommendation(recommendation));
}
