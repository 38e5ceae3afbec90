import type { Problem } from '../../../validation/problem.ts';
import type { Report, Rule } from '../../../validation/rule.ts';
import { failureSeverity, readRaw } from '../answer.ts';
import type { Capture } from '../format.ts';

/** Moves a problem's mark from the raw text into the string that holds it. */
export function markInRaw({ mark }: Problem): Report['mark'] {
  return typeof mark === 'object' && 'inText' in mark ? { inString: mark.inText } : undefined;
}

export const rawIsJson: Rule<Capture> = {
  id: 'raw-is-json',
  summary:
    'All of `raw_output` is JSON, with no fence or chatter. A warning until the capture is accepted.',
  reads: ['/raw_output'],
  check({ record, report }) {
    const { isJson, problems } = readRaw(record.raw_output);
    const [first] = problems;
    if (isJson || !first) return;
    const cause = /^\s*```/m.test(record.raw_output)
      ? 'It is wrapped in a Markdown code fence.'
      : first.message;
    report({
      pointer: '/raw_output',
      mark: markInRaw(first),
      severity: failureSeverity(record),
      message: `The raw output is not JSON. ${cause}`,
    });
  },
};
