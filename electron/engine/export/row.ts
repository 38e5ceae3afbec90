// Makes a row from one record, or from a better and a worse one.

import type { Conversation, Role, Turn } from '#shared/conversation.ts';
import { relayout } from '#shared/json/layout.ts';
import { withNonFiniteAsNull } from '#shared/json/non-finite.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { withPicturesInline } from '../conversation/pictures.ts';
import { asPair } from '../conversation/shapes/pairs.ts';
import { sidesOf } from '../conversation/sides.ts';
import type { Examples } from '../records/eligibility.ts';
import type { StoredRecord } from '../store/records.ts';
import type { TrainingExample } from '../training-format.ts';
import { unansweredIn } from './answer-columns.ts';
import type { Candidate } from './candidates.ts';
import { those } from './formats/format.ts';
import { namesOtherFiles, type PictureFile, pictureFilesOf } from './picture-files.ts';
import type { Plan } from './recipe.ts';

export interface ExportRow {
  id: string;
  split: string;
  /** These are the row's columns. It may lack some of the export's. */
  values: JsonObject;
  /** A row in its own shape is written as this text. */
  line?: string;
  files: PictureFile[];
  metadata: Record<string, string>;
  /** The texts in it, with the prompt first. */
  texts: string[];
  /** The accepted answer of a pair comes first. */
  members: [Candidate, ...Candidate[]];
  /** These keys of its record are not in it. */
  leftBehind: string[];
  caveats: string[];
}

const ONLY_IN_MANIFEST =
  "the answer is a reviewer's correction. This format has no room to say so, and the manifest names those rows";
const ON_ONE_LINE = { newline: '', indent: '', colon: ': ', comma: ', ' };

function textTurn(role: Role, text: string): Turn {
  const parts = [{ type: 'text' as const, pointer: '', text }];
  return { role, speaker: role, parts, mask: 'none', otherKeys: [], pointer: '', rolePointer: '' };
}

function conversationOf({
  conversation,
  prompt,
  completion,
  rejected,
}: TrainingExample): Conversation {
  if (conversation) return conversation;
  const turns = [textTurn('user', prompt), textTurn('assistant', completion)];
  const pair =
    rejected === undefined
      ? undefined
      : { chosenAt: 1, rejected: [textTurn('assistant', rejected)] };
  return { given: [], turns, pair, otherKeys: [] };
}

/** Gives the record's own and attached values under the keys that the recipe keeps, with every digit. */
export function keptValuesOf(examples: Examples, record: StoredRecord, { kept }: Plan): JsonObject {
  if (kept.length === 0) return {};
  const value = examples.values.of(record.key);
  return Object.fromEntries(
    kept.map((key) => [key, Object.hasOwn(value, key) ? (value[key] ?? null) : null]),
  );
}

export class RowMaker {
  readonly #plan: Plan;
  readonly #examples: Examples;

  constructor(plan: Plan, examples: Examples) {
    this.#plan = plan;
    this.#examples = examples;
  }

  rowOf(split: string, own: Candidate, worse?: Candidate, pairedBy = 'verdicts'): ExportRow {
    const { format, columns } = this.#plan;
    const examples = this.#examples;
    const { record, example, isGood, attached } = own;
    const ownId = own.isRejectedSide ? `${record.id} (rejected)` : record.id;
    const worseId = worse === own.original ? `${record.id} (original)` : worse?.record.id;
    const id = worse ? `${ownId} > ${worseId}` : ownId;
    const conversation = this.#conversationFor(own, worse);
    const metadata = this.#metadataOf(own, worse, pairedBy);
    const source = format.holdsSource ? examples.textOf(record) : '';
    const stored = () => ({
      kind: record.kind,
      path: examples.pathOf(record),
      position: String(record.position),
      source,
    });
    const body = format.body({ conversation, isGood, columns, stored });
    const kept = keptValuesOf(examples, record, this.#plan);
    const isOwnShape = format.holdsSource && format.isBare;
    const files = isOwnShape ? pictureFilesOf(conversation, examples.surroundingsOf(record)) : [];
    const rejected = worse?.example.completion ?? example.rejected ?? '';
    const lacksFiles = format.holdsSource && namesOtherFiles(conversation, files);
    return {
      id,
      split,
      values: format.isBare ? body : { id, ...body, ...metadata, ...own.rubricAnswers, ...kept },
      line: isOwnShape ? onOneLine(source) : undefined,
      files,
      metadata,
      texts: format.holdsSource ? ['', source] : [example.prompt, example.completion, rejected],
      members: worse ? [own, worse] : [own],
      leftBehind: [
        ...this.#leftBehindOf(own),
        ...Object.keys(attached).filter((key) => !this.#plan.kept.includes(key)),
      ],
      caveats: [
        ...(format.caveatsForRow?.(conversation) ?? []),
        ...this.#lossesOf(own, worse),
        ...unansweredIn(own.rubricAnswers),
        ...those([
          [lacksFiles, 'the row names a picture or another file that the export does not hold'],
          [format.isBare && example.original, ONLY_IN_MANIFEST],
        ]),
      ],
    };
  }

  #conversationFor(own: Candidate, worse: Candidate | undefined): Conversation {
    const { format } = this.#plan;
    const read = conversationOf(own.example);
    if (format.holdsSource) return read;
    const conversation = own.example.particulars
      ? withPicturesInline(read, this.#examples.surroundingsOf(own.record))
      : read;
    if (format.takes !== 'pairs') return { ...conversation, pair: undefined };
    if (!worse) return conversation;
    const { prompt, answer } = sidesOf(conversation);
    return {
      ...conversation,
      ...asPair(prompt, answer, sidesOf(conversationOf(worse.example)).answer),
    };
  }

  /** Says what the row does not take from its records, because of the sort of row that it is. */
  #lossesOf(own: Candidate, worse: Candidate | undefined): string[] {
    const { format } = this.#plan;
    const { conversation } = own.example;
    if (!conversation || format.holdsSource) return [];
    const goesOn = ({ example }: Candidate): boolean =>
      sidesOf(conversationOf(example)).after.length > 0;
    return those([
      [
        conversation.pair && format.takes === 'accepted',
        'the rejected answer is left behind. The format "preference" keeps it',
      ],
      [worse && [own, worse].some(goesOn), 'the turns after an answer are no part of the pair'],
    ]);
  }

  #leftBehindOf({ record, example: { conversation } }: Candidate): string[] {
    const { format, kept } = this.#plan;
    if (!conversation || format.holdsSource) return [];
    const { otherKeys, label } = conversation;
    // A record's own id is its id in the row, or in the manifest.
    const isId = (json: string): boolean => [record.id, JSON.stringify(record.id)].includes(json);
    return [...otherKeys, ...(label && format.takes !== 'labelled' ? [label] : [])]
      .filter(({ key, json }) => !kept.includes(key) && !(key === 'id' && isId(json)))
      .map(({ key }) => key);
  }

  #metadataOf(
    own: Candidate,
    worse: Candidate | undefined,
    pairedBy: string,
  ): ExportRow['metadata'] {
    const { record, example } = own;
    const facts: Record<string, string | undefined> = {
      tier: worse?.tier === 'draft' ? 'draft' : own.tier,
      pair: worse ? pairedBy : example.isPair ? 'given' : 'repair',
      chosen_id: record.id,
      rejected_id: (worse ?? own).record.id,
    };
    const metadata: ExportRow['metadata'] = {};
    for (const key of this.#plan.metadataKeys)
      metadata[key] = (facts[key] ?? example.metadata[key] ?? '').toWellFormed();
    return metadata;
  }
}

/** Only the spacing of a record with several lines changes, and a `NaN`, which no strict reader takes. */
function onOneLine(source: string): string {
  const text = withNonFiniteAsNull(source.trim());
  return /[\r\n]/.test(text) ? relayout(text, ON_ONE_LINE) : text;
}
