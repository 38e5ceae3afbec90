import { isAccepted } from '#shared/review.ts';
import type { Rule } from '../../../validation/rule.ts';
import type { Capture } from '../format.ts';

const pointer = '/coordinator_review/accepted_for_training';

export const trainingNeedsAcceptance: Rule<Capture> = {
  id: 'training-needs-acceptance',
  summary:
    '`accepted_for_training` is true only with the status `accepted` or `accepted_as_draft`.',
  reads: ['/review_status', pointer],
  check({ record, report }) {
    if (!record.coordinator_review.accepted_for_training || isAccepted(record.review_status))
      return;
    report({
      pointer,
      message: `The capture is marked for training, but its status is "${record.review_status}".`,
      fix: { title: 'Change to false', edit: { set: pointer, value: false } },
    });
  },
};
