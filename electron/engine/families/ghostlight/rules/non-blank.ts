import { childPointer, describePointer } from '#shared/json/pointer.ts';
import { childrenOf, hasString, type Json } from '#shared/json/value.ts';
import { isBlank } from '#shared/text.ts';
import type { Rule } from '../../../validation/rule.ts';
import { type SchemaSet, schemaAt } from '../../../validation/schemas.ts';

function blankPlaces(value: Json, pointer: string): [pointer: string, text: string][] {
  if (!hasString(value, isBlank)) return [];
  if (typeof value === 'string') return [[pointer, value]];
  return childrenOf(value).flatMap(([key, child]) =>
    blankPlaces(child, childPointer(pointer, key)),
  );
}

/** The rule applies wherever the schema wants text. These narrow that, and add to it. */
export interface TextPlaces {
  only?: RegExp;
  also?: RegExp;
}

export const nonBlank = (schemas: SchemaSet, { only = /^/, also }: TextPlaces = {}): Rule => ({
  id: 'non-blank',
  summary: 'Required text and list items are not blank. Speech and optional text may be.',
  reads: [],
  spoils: true,
  check({ record, isSound, report }) {
    for (const [pointer, text] of blankPlaces(record, '')) {
      const wantsText = only.test(pointer) && schemaAt(schemas, pointer)?.minLength === 1;
      if (!wantsText && !also?.test(pointer)) continue;
      // A lenient schema only warns of empty text, which is as wrong as blank text.
      if (!isSound(pointer) && !(schemas.isLenient && text === '')) continue;
      report({ pointer, message: `There is only blank space in ${describePointer(pointer)}.` });
    }
  },
});
