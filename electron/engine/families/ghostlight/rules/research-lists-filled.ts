import { describePointer, valueAt } from '#shared/json/pointer.ts';
import type { Rule } from '../../../validation/rule.ts';

const POLICY_LISTS = [
  'allowed_prefixes',
  'required_seed_refs',
  'follow_link_classes',
  'stop_conditions',
];
const LISTS = [
  '/lore_access/research_instructions',
  ...POLICY_LISTS.map((key) => `/lore_access/traversal_policy/${key}`),
];

export const researchListsFilled: Rule = {
  id: 'research-lists-filled',
  summary:
    '`research_instructions` and the lists of `traversal_policy`, where present, are not empty.',
  reads: [],
  check({ record, report }) {
    for (const pointer of LISTS) {
      const list = valueAt(record, pointer);
      if (!Array.isArray(list) || list.length > 0) continue;
      report({ pointer, message: `The list ${describePointer(pointer)} needs at least 1 item.` });
    }
  },
};
