// Checks a record against its kind file: the schema, the places that it names, and the turns there.
import {
  answerPointersOf,
  type KindDefinition,
  promptPointersOf,
} from '#shared/families/custom/kind-file.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { listOf } from '#shared/wording.ts';
import { turnListIn } from '../../../conversation/turns.ts';
import { visibleText } from '../../../review/visible-text.ts';
import { describeBroken, jsonSchema, violationsOf } from '../../../validation/json-schema.ts';
import { namingNonFinite } from '../../../validation/non-finite.ts';
import type { Report, Rule } from '../../../validation/rule.ts';
import { BrokenSchema } from '../../../validation/schema-parts.ts';
import { type CheckedTurns, turnRules } from '../chat/rules.ts';
import { isMapped } from './mapped-conversation.ts';
import { hasTurns, ownConversation, promptOf } from './own-conversation.ts';
import { at, textAt } from './places.ts';

export const schemaOf = ({ name, schema = {} }: KindDefinition) =>
  jsonSchema(new Map([[`winnow://kinds/${name}`, schema]]));

/** A part of a prompt may well be empty. One of several answers that is empty leaves others to judge. */
function emptyPlaces(definition: KindDefinition, record: JsonObject): Report[] {
  const { id, conversation } = definition;
  const isEmpty = (pointer: string): boolean =>
    ['', '[]', '{}'].includes(visibleText(textAt(record, pointer)));
  const places = {
    id: id ? [id] : [],
    prompt: promptPointersOf(definition),
    output: answerPointersOf(definition),
  };
  const faults = Object.entries(places).flatMap(([what, pointers]): Report[] => {
    const empty = pointers.filter(isEmpty);
    const [pointer] = empty;
    if (pointer === undefined) return [];
    const message = `There is no ${what} at ${listOf(empty, 'or')}.`;
    if (empty.length === pointers.length) return [{ pointer, message }];
    return what === 'output' ? [{ pointer, message, severity: 'warning' }] : [];
  });
  if (!conversation || turnListIn(at(record, conversation))) return faults;
  const message = `There is no list of turns at ${conversation}.`;
  return [...faults, { pointer: conversation, message }];
}

/** Leaves out what `emptyPlaces` has told of already. */
function checkedTurnsOf(definition: KindDefinition, value: JsonObject): CheckedTurns[] {
  if (!hasTurns(definition, value)) return [];
  const { turns, answers } = ownConversation(definition, value);
  const { conversation } = definition;
  if (conversation)
    return turnListIn(at(value, conversation)) ? [{ turns, pointer: conversation }] : [];
  if (isMapped(definition) && promptOf(definition, value).length === 0) return [];
  const [pointer = ''] = promptPointersOf(definition);
  return answerPointersOf(definition).flatMap((answerAt, index) =>
    textAt(value, answerAt).trim() === ''
      ? []
      : { turns: [...turns, ...(answers?.[index]?.turns ?? [])], pointer },
  );
}

export function rulesOf(definition: KindDefinition): Rule[] {
  let schema: ReturnType<typeof schemaOf> | undefined;
  const rule = (name: string, check: Rule['check']): Rule => ({
    id: name,
    summary: '',
    reads: [],
    spoils: true,
    check,
  });
  return [
    rule('schema', ({ record, text, report }) => {
      try {
        schema ??= schemaOf(definition);
        const violations = violationsOf(schema, record, text);
        const withCause = namingNonFinite(violations.length > 0 ? text : '', { isExact: true });
        for (const problem of violations) report(withCause(problem));
      } catch (error) {
        if (!(error instanceof BrokenSchema)) throw error;
        const message = `${describeBroken(error)} This record could not be checked. Repair its kind file.`;
        report({ rule: 'broken-schema', pointer: '', message });
      }
    }),
    rule('named-place', ({ record, text, report, isSound }) => {
      for (const fault of emptyPlaces(definition, record))
        if (isSound(fault.pointer)) report(namingNonFinite(text)(fault));
    }),
    ...turnRules((value) => checkedTurnsOf(definition, value)),
  ];
}
