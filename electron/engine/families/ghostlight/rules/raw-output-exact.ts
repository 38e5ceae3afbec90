import type { Rule } from '../../../validation/rule.ts';
import type { Capture } from '../format.ts';

const pointer = '/raw_output_exact';

/** Reported under `schema`, because it is a violation of the format's own schema that is let pass. */
export const rawOutputExact: Rule<Capture> = {
  id: 'schema',
  summary:
    "A warning for `raw_output_exact`, which Winnow keeps although Ghostlight's own schema has no such key.",
  reads: [pointer],
  check({ record, report }) {
    if (record.raw_output_exact === undefined) return;
    const message =
      "Ghostlight's own schema has no raw_output_exact. Winnow keeps it as the responder's true text.";
    report({ pointer, mark: 'key', severity: 'warning', message });
  },
};
