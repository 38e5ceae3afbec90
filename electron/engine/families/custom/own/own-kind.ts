// A kind, made from a user's definition.

import type { AuditView, FactGroup, ProseView } from '#shared/audit.ts';
import { textOf } from '#shared/conversation.ts';
import { answerPointersOf, type KindDefinition } from '#shared/families/custom/kind-file.ts';
import { sameValue } from '#shared/json/exact.ts';
import { describePointer, stringsAt } from '#shared/json/pointer.ts';
import { nodeAt, treeOf } from '#shared/json/tree.ts';
import { type JsonObject, stringsIn } from '#shared/json/value.ts';
import { humanise, slugOf } from '#shared/wording.ts';
import type { Content } from '../../../content.ts';
import { turnField } from '../../../conversation/fields.ts';
import { allTurnsOf } from '../../../conversation/sides.ts';
import type { ScannedText } from '../../../evidence/format.ts';
import { unescaped } from '../../../evidence/unescaped.ts';
import type { DefinedKind } from '../../../family.ts';
import type { Column, Kind } from '../../../kind.ts';
import { fieldOf, objectsWithin, parsedFields, rawOutput } from '../../../review/answer-view.ts';
import type { ReviewFormat } from '../../../review/format.ts';
import { recordsOnly } from '../../../review/records-only.ts';
import { reviewInWorkspace } from '../../../review/stored-review.ts';
import type { TrainingFormat } from '../../../training-format.ts';
import { readJson } from '../../../validation/read-json.ts';
import { type AnswerTexts, answerEvidence, answerTextsOf, LEAK } from '../answer-evidence.ts';
import { answerTraining, proseOf } from '../answer-training.ts';
import { haveSameCells, isMapped } from './mapped-conversation.ts';
import {
  hasTurns,
  ownConversation,
  ownExchange,
  promptOf,
  wasPartlyHidden,
} from './own-conversation.ts';
import { rulesOf } from './own-rules.ts';
import { at, textAt } from './places.ts';

/** Fields that every query has, and names of the queue's own columns. */
const RESERVED_NAMES = new Set(
  `status is has audit flag flags rule label intervention reviewer export list kind id root
  path problems risk excerpt by assigned todo agreeing judged imported errors warnings
  matches sample shuffled`.split(/\s+/),
);

function ownAnswerTexts(definition: KindDefinition, value: JsonObject): AnswerTexts {
  const { raw_output: raw, parsed_output: parsed, hidden = [] } = definition;
  const textsAt = (pointer: string | undefined): ScannedText[] =>
    pointer === undefined ? [] : stringsAt(at(value, pointer), pointer);
  // Beside a parsed form, the raw text only adds what that lacks.
  const raws = textsAt(raw).map((each) =>
    parsed === undefined ? each : { ...each, original: each.text, text: unescaped(each.text) },
  );
  const conversation = hasTurns(definition, value) ? ownConversation(definition, value) : undefined;
  const ofTurns = answerTextsOf({
    turns: conversation ? allTurnsOf(conversation) : promptOf(definition, value),
    given: conversation?.given ?? [],
  });
  const isAllInTurns = conversation && isMapped(definition) && parsed === undefined;
  const outputs = [...textsAt(parsed), ...raws, ...(definition.answers ?? []).flatMap(textsAt)];
  return {
    ...ofTurns,
    answers: isAllInTurns ? ofTurns.answers : outputs,
    hidden: hidden.flatMap((pointer) =>
      textsAt(pointer).map((each) => ({ ...each, label: `its ${describePointer(pointer)}` })),
    ),
    missing: hidden.filter((pointer) => at(value, pointer) === undefined).map(describePointer),
  };
}

function contextOf({ columns = [], hidden = [] }: KindDefinition, value: JsonObject): FactGroup[] {
  return [
    ...columns.map(({ label, pointer }) => ({
      label,
      items: [textAt(value, pointer)].filter(Boolean),
    })),
    ...hidden.map((pointer) => ({
      label: `Hidden: ${describePointer(pointer)}`,
      items: stringsIn(at(value, pointer)),
    })),
  ].filter(({ items }) => items.length > 0);
}

function rawAndParsed(
  definition: KindDefinition,
  rawAt: string,
  parsedAt: string,
  { text, value }: Content,
): AuditView {
  const root = treeOf(text);
  const answer = root && nodeAt(root, parsedAt);
  const raw = textAt(value, rawAt, text);
  const [only, another] = readJson(raw).isJson
    ? [{ start: 0, end: raw.length }]
    : objectsWithin(raw, () => true);
  const json = another ? undefined : only;
  const prompt = promptOf(definition, value, text);
  return {
    raw: [rawOutput({ id: rawAt.slice(1), label: 'Raw output', text: raw, json }, text, answer)],
    parsedPointer: parsedAt,
    fields:
      answer?.type === 'object'
        ? parsedFields(text, answer)
        : [fieldOf(text, answer, { pointer: '', label: 'Value', style: 'prose' })],
    prompt: prompt
      .map((turn) =>
        prompt.length > 1 ? `${humanise(turn.speaker)}: ${textOf(turn)}` : textOf(turn),
      )
      .join('\n\n'),
    context: contextOf(definition, value),
  };
}

/** Without an output that is named, the whole record is what is judged. */
function proseViewOf(definition: KindDefinition, { text, value }: Content): ProseView {
  const [pointer = ''] = answerPointersOf(definition);
  const root = treeOf(text);
  const node = root && nodeAt(root, pointer);
  const rebased = parsedFields(text, node).map((field) => ({
    ...field,
    pointer: pointer + field.pointer,
    items: field.items?.map((item) => ({ ...item, pointer: pointer + item.pointer })),
  }));
  const label = humanise(describePointer(pointer));
  const fields =
    node?.type === 'object'
      ? rebased
      : [fieldOf(text, node, { pointer, label, style: 'turn', side: 'model' })];
  const asked = promptOf(definition, value, text).map(turnField);
  const hasPrompt = definition.prompt !== undefined;
  return {
    source: hasPrompt ? { title: 'Prompt', isOwn: true, fields: asked } : undefined,
    own: { title: pointer ? 'Answer' : 'Record', fields },
    context: contextOf(definition, value),
  };
}

function columnsOf({ columns = [] }: KindDefinition): Column[] {
  const ids = new Set<string>();
  return columns.map(({ label, pointer }, index) => {
    const slug = slugOf(label).replaceAll('-', '_');
    const id =
      /^[a-z]\w*$/.test(slug) && !RESERVED_NAMES.has(slug) && !ids.has(slug)
        ? slug
        : `column${index + 1}`;
    ids.add(id);
    return { id, label, pointer, read: (value) => textAt(value, pointer) };
  });
}

function trainingOf(definition: KindDefinition): TrainingFormat {
  const { name: id, label, prompt, conversation } = definition;
  if (!conversation && (prompt === undefined || answerPointersOf(definition).length === 0)) {
    const help = 'The accepted records as they are. The kind file names no prompt and output.';
    return recordsOnly({ id, label, help });
  }
  const help = 'From the prompt to the output, where the kind file says that they are.';
  return answerTraining({ id, label, help }, (value, text) =>
    ownConversation(definition, value, text),
  );
}

function excerptOf(definition: KindDefinition, value: JsonObject): string {
  if (definition.conversation) return proseOf(ownConversation(definition, value));
  const { parsed_output: parsed } = definition;
  const pointers = parsed ? [parsed] : answerPointersOf(definition);
  if (pointers.length === 0) return stringsIn(value).join(' · ');
  const wordsAt = (pointer: string): string =>
    stringsIn(at(value, pointer)).join(' · ') || textAt(value, pointer);
  return pointers.map(wordsAt).join(' · ');
}

/** A number or a conversation held as JSON text is found by the words that the screen shows. */
function searchTextOf(definition: KindDefinition, value: JsonObject): string[] {
  if (!isMapped(definition)) return stringsIn(value);
  const shown = allTurnsOf(ownConversation(definition, value)).map(textOf);
  return [...new Set([...stringsIn(value), ...shown])];
}

export function ownKind(definition: KindDefinition): DefinedKind {
  const { name, label, recognise, id, checklist = [], schema } = definition;
  const { prompt, raw_output: raw, parsed_output: parsed } = definition;
  const hasAnswer = !!definition.conversation || answerPointersOf(definition).length > 0;
  const own = checklist
    .map((choice) => ({ help: '', ...choice }))
    .filter((choice) => choice.id !== LEAK.id);
  const inWorkspace = reviewInWorkspace(
    {
      title: 'Checklist',
      hint: 'Tick what applies',
      checklist: hasAnswer ? [LEAK, ...own] : own,
      leaks: hasAnswer ? [LEAK.id] : undefined,
      interventions: [],
      suggestedLabels: [],
    },
    hasAnswer ? (value, surroundings) => ownExchange(definition, value, surroundings) : undefined,
  );
  // A verdict is on the places that were shown, and is stale when the kind file names others.
  const review = { ...inWorkspace, prompt: () => JSON.stringify([prompt, raw, parsed]) };
  const conversation: Kind['conversation'] = (value) =>
    hasTurns(definition, value) ? ownConversation(definition, value) : undefined;
  const view: ReviewFormat['view'] =
    raw !== undefined && parsed !== undefined
      ? (content) => rawAndParsed(definition, raw, parsed, content)
      : undefined;
  return {
    name,
    label,
    pluralLabel: label,
    version: 1,
    recognises: (value) =>
      recognise.has.every((pointer) => at(value, pointer) !== undefined) &&
      Object.entries(recognise.equals ?? {}).every(([pointer, wanted]) =>
        sameValue(at(value, pointer), wanted),
      ),
    identity: {
      isOwn: true,
      idPointer: id,
      matchKey: (_value, ownId) => ownId && `${name}:${ownId}`,
      isSameRow: isMapped(definition) ? haveSameCells : undefined,
    },
    checks: {
      editorSchema: schema && { ...schema, $id: `winnow://kinds/${name}` },
      rules: rulesOf(definition),
    },
    display: {
      columns: columnsOf(definition),
      excerpt: (value) => excerptOf(definition, value),
      searchText: (value) => searchTextOf(definition, value),
      prose: view
        ? undefined
        : (value, _follow, { text }) => proseViewOf(definition, { text, value }),
    },
    conversation,
    review: { ...review, view, wasPartlyHidden: (value) => wasPartlyHidden(definition, value) },
    evidence: hasAnswer ? answerEvidence((value) => ownAnswerTexts(definition, value)) : undefined,
    training: trainingOf(definition),
  };
}
