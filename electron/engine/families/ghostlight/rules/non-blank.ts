import { childPointer, describePointer } from '#shared/json/pointer.ts';
import { childrenOf, type Json } from '#shared/json/value.ts';
import type { Rule } from '../../../validation/rule.ts';

/** Text that is optional or may be blank, and a candidate's keys other than `value`. */
const EXEMPT =
  /\/(spoken_text|research_summary|raw_output_exact|review_notes\/\d+)$|_candidates\/\d+\/(?!value$)/;

function hasBlank(value: Json): boolean {
  if (typeof value === 'string') return value.trim() === '';
  return typeof value === 'object' && value !== null && Object.values(value).some(hasBlank);
}

function blankPlaces(value: Json, pointer: string): string[] {
  if (!hasBlank(value)) return [];
  if (typeof value === 'string') return [pointer];
  return childrenOf(value).flatMap(([key, child]) =>
    blankPlaces(child, childPointer(pointer, key)),
  );
}

export const nonBlank: Rule = {
  id: 'non-blank',
  summary: 'Required text and list items are not blank. Speech and review notes may be.',
  reads: [],
  spoils: true,
  check({ record, isSound, report }) {
    for (const pointer of blankPlaces(record, '')) {
      if (EXEMPT.test(pointer) || !isSound(pointer)) continue;
      report({ pointer, message: `There is only blank space in ${describePointer(pointer)}.` });
    }
  },
};
