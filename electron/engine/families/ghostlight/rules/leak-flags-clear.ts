import { valueAt } from '#shared/json/pointer.ts';
import type { Rule } from '../../../validation/rule.ts';
import { failureSeverity } from '../answer.ts';
import { LEAK_FLAGS } from '../vocabulary.ts';

export const leakFlagsClear: Rule = {
  id: 'leak-flags-clear',
  summary: 'No leakage flag is set. A warning until the capture is accepted.',
  reads: [],
  check({ record, isSound, report }) {
    for (const { id, label, help } of LEAK_FLAGS) {
      const pointer = `/leakage_audit/${id}`;
      if (valueAt(record, pointer) !== true || !isSound(pointer)) continue;
      const message = `The answer is flagged "${label}": it ${help.toLowerCase()}.`;
      report({ pointer, severity: failureSeverity(record), message });
    }
  },
};
