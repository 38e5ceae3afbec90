import { valueAt } from '#shared/json/pointer.ts';
import type { Rule } from '../../../validation/rule.ts';
import { failureSeverity } from '../answer.ts';
import { LEAK_FLAGS } from '../vocabulary.ts';

const FLAGS = LEAK_FLAGS.map((flag) => ({ ...flag, pointer: `/leakage_audit/${flag.id}` }));

export const leakFlagsClear: Rule = {
  id: 'leak-flags-clear',
  summary: 'No leakage flag is set. A warning until the capture is accepted.',
  reads: [],
  check({ record, isSound, report }) {
    for (const { pointer, label, help } of FLAGS) {
      if (valueAt(record, pointer) !== true || !isSound(pointer)) continue;
      const message = `The answer is flagged "${label}": it ${help.toLowerCase()}.`;
      report({ pointer, severity: failureSeverity(record), message });
    }
  },
};
