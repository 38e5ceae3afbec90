import schema from '#schemas/ghostlight/responder-output.schema.json' with { type: 'json' };
import { likelyMeant, listOf, quote } from '#shared/wording.ts';
import type { Rule } from '../../../validation/rule.ts';
import type { Capture } from '../format.ts';

export const ACTION_LABELS = schema.$defs.answer.properties.action_label.examples;
const pointer = '/parsed_output/action_label';

export const actionLabelKnown: Rule<Capture> = {
  id: 'action-label-known',
  summary: "`action_label` is one of Ghostlight's thirteen actions.",
  reads: [pointer],
  spoils: true,
  check({ record, report }) {
    const label = record.parsed_output.action_label;
    if (ACTION_LABELS.includes(label)) return;
    const likely = likelyMeant(label, ACTION_LABELS);
    const advice = likely ? `Did you mean "${likely}"?` : `Use ${listOf(ACTION_LABELS, 'or')}.`;
    report({
      pointer,
      message: `${quote(label)} is not a known action. ${advice}`,
      fix: likely
        ? { title: `Change to "${likely}"`, edit: { set: pointer, value: likely } }
        : undefined,
    });
  },
};
