// What a user says that a column is for, and how a kind file spells that.
import {
  type KindDefinition,
  type Mark,
  type Marks,
  promptPointersOf,
  type SampleColumn,
} from './kind-file.ts';

export const MARK_LABELS: Record<Mark, string> = {
  prompt: 'Prompt',
  answer: 'Answer',
  conversation: 'Whole conversation',
  id: 'Id',
  hidden: 'Hidden text',
  parsed: 'Parsed output',
};

export const MARKS = Object.keys(MARK_LABELS) as Mark[];

export function marksOf(definition: KindDefinition): Marks {
  const { id, raw_output: raw, parsed_output: parsed, answers, conversation, hidden } = definition;
  const listed = (pointer: string | undefined): string[] => (pointer ? [pointer] : []);
  return {
    prompt: promptPointersOf(definition),
    answer: answers ?? listed(raw),
    conversation: listed(conversation),
    id: listed(id),
    hidden: hidden ?? [],
    parsed: listed(parsed),
  };
}

export const markOn = (marks: Marks, pointer: string): Mark | undefined =>
  MARKS.find((mark) => marks[mark].includes(pointer));

/** Gives `mark` to these columns and to no others, and takes off the marks that cannot go with it. */
export function withMarked(marks: Marks, mark: Mark, pointers: string[]): Marks {
  const changed = { ...marks };
  for (const each of MARKS) changed[each] = marks[each].filter((at) => !pointers.includes(at));
  changed[mark] = pointers;
  if (pointers.length === 0 || mark === 'id' || mark === 'hidden') return changed;
  if (mark === 'conversation') return { ...changed, prompt: [], answer: [], parsed: [] };
  // A conversation that has an answer beside it is that answer's prompt.
  const prompt = mark === 'prompt' ? pointers : [...changed.conversation, ...changed.prompt];
  const answer = mark === 'parsed' ? changed.answer.slice(0, 1) : changed.answer;
  const parsed = answer.length > 1 ? [] : changed.parsed;
  return { ...changed, prompt, answer, parsed, conversation: [] };
}

/**
 * A record is also recognised by the marked columns, so that the kind claims no other data that
 * happens to begin with the same keys.
 */
export function withMarks(
  definition: KindDefinition,
  marks: Marks,
  columns: SampleColumn[],
): KindDefinition {
  const { winnow_kind, name, label, recognise, checklist, schema } = definition;
  const { prompt, answer, conversation, id, hidden, parsed } = marks;
  const telling = [...prompt, ...answer, ...conversation].filter((at) =>
    columns.some(({ pointer, isInAll }) => pointer === at && isInAll),
  );
  const marked: KindDefinition = {
    winnow_kind,
    name,
    label,
    recognise: { ...recognise, has: [...new Set([...recognise.has, ...telling])] },
    id: id[0],
    prompt: prompt.length > 1 ? prompt : prompt[0],
    raw_output: answer.length > 1 ? undefined : answer[0],
    answers: answer.length > 1 ? answer : undefined,
    parsed_output: parsed[0],
    conversation: conversation[0],
    hidden,
    // The queue shows the id and the answer already, and is no place for hidden text.
    columns: definition.columns?.filter(({ pointer }) => !markOn(marks, pointer)),
    checklist,
    schema,
  };
  return JSON.parse(JSON.stringify(marked));
}
