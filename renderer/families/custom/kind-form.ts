// What the user has chosen in the dialog, and the kind file that it makes.
import { WinnowError } from '#shared/errors.ts';
import type { KindDefinition, KindDraft, Marks } from '#shared/families/custom/kind-file.ts';
import { withMarks } from '#shared/families/custom/marks.ts';
import { describePointer } from '#shared/json/pointer.ts';
import { isObject, type JsonObject } from '#shared/json/value.ts';
import { humanise, slugOf } from '#shared/wording.ts';
import { linesOf } from '../../ui/Field.tsx';

export interface KindForm {
  marks: Marks;
  name: string;
  label: string;
  /** These two hold pointers. */
  inQueue: string[];
  recognisedBy: string[];
  checks: string;
  schemaText: string;
}

export function formOf({ definition, marks }: KindDraft): KindForm {
  const { name, label, recognise, columns = [], checklist = [], schema } = definition;
  return {
    marks,
    name,
    label,
    inQueue: columns.map(({ pointer }) => pointer),
    recognisedBy: recognise.has,
    checks: checklist.map((check) => check.label).join('\n'),
    schemaText: schema ? JSON.stringify(schema, null, 2) : '',
  };
}

function parseSchema(text: string): JsonObject | undefined {
  if (text.trim() === '') return undefined;
  try {
    const schema = JSON.parse(text);
    if (isObject(schema)) return schema;
    throw new Error('It is not an object');
  } catch (error) {
    throw new WinnowError('refused', `The schema is broken: ${(error as Error).message}.`);
  }
}

export function definitionOf(form: KindForm, draft: KindDraft): KindDefinition {
  const checklist = [...new Set(linesOf(form.checks))].map((label, index) => ({
    id: slugOf(label).replaceAll('-', '_') || `check_${index + 1}`,
    label,
  }));
  const definition = {
    ...draft.definition,
    name: form.name,
    label: form.label,
    recognise: { has: form.recognisedBy },
    columns: form.inQueue.map((pointer) => ({
      label: humanise(describePointer(pointer)),
      pointer,
    })),
    checklist,
    schema: parseSchema(form.schemaText),
  };
  return withMarks(definition, form.marks, draft.columns);
}
