import { valuesAt } from '#shared/json/pointer.ts';
import type { Rule } from '../../../validation/rule.ts';

const LISTS = ['state_update_candidates', 'relationship_update_candidates'];
const PLACES = ['key', 'target_agent_id'].flatMap((key) =>
  LISTS.map((list) => ({ key, pattern: `/parsed_output/${list}/*/${key}` })),
);

export const candidateNonBlank: Rule = {
  id: 'candidate-non-blank',
  summary: "An update candidate's `key` and `target_agent_id`, where present, are not blank.",
  reads: [],
  spoils: true,
  check({ record, report }) {
    for (const { key, pattern } of PLACES) {
      for (const [pointer, value] of valuesAt(record, pattern)) {
        if (typeof value !== 'string' || value.trim() !== '') continue;
        const message = `This update has a blank ${key}. Fill it in, or leave it out.`;
        report({ pointer, message });
      }
    }
  },
};
