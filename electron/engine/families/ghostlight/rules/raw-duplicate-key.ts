import type { Rule } from '../../../validation/rule.ts';
import { failureSeverity, readRaw } from '../answer.ts';
import type { Capture } from '../format.ts';
import { markInRaw } from './raw-is-json.ts';

/** The hidden value would be exported with the raw text, yet never show in the parsed output. */
export const rawDuplicateKey: Rule<Capture> = {
  id: 'duplicate-key',
  summary: 'No key is repeated inside `raw_output`. A warning until the capture is accepted.',
  reads: ['/raw_output'],
  check({ record, report }) {
    for (const problem of readRaw(record.raw_output).problems) {
      if (problem.rule !== 'duplicate-key') continue;
      report({
        pointer: '/raw_output',
        mark: markInRaw(problem),
        severity: failureSeverity(record),
        message: `In the raw output, ${problem.message}`,
      });
    }
  },
};
