// From a record's text to its kind and findings.

import { nonFiniteIn } from '#shared/json/non-finite.ts';
import { childPointer, valueAt } from '#shared/json/pointer.ts';
import { asText, isObject, type Json, type JsonObject } from '#shared/json/value.ts';
import { likelyMeant, quote } from '#shared/wording.ts';
import type { Content } from '../content.ts';
import { withPlainKeys } from '../conversation/plain-keys.ts';
import { isTurn } from '../conversation/turns.ts';
import { readConversationFile } from '../conversation/whole-file.ts';
import { BUILT_IN, type Kinds, MARKDOWN_RECORDS, TELLING_KEYS } from '../families/index.ts';
import type { PlaceInFile } from '../family.ts';
import { conversationFile } from '../files/formats/conversation-file.ts';
import { markdown as markdownFile } from '../files/formats/markdown.ts';
import type { Kind } from '../kind.ts';
import { documentValue, readMarkdown } from '../markdown/document.ts';
import { placeProblems } from '../markdown/places.ts';
import { checkRecord } from '../validation/check.ts';
import { namingNonFinite } from '../validation/non-finite.ts';
import type { Problem } from '../validation/problem.ts';
import { type ReadJson, readJson } from '../validation/read-json.ts';
import type { CheckContext } from '../validation/rule.ts';
import { supportDocument, unreadable } from './plain-kinds.ts';

export interface LoadedRecord extends Content {
  kind: Kind;
  isJson: boolean;
  /** The kind that it has, or that broken text was evidently meant to have. */
  intendedKind: Kind;
  /** Whether a family claims it. Otherwise it may just be somebody's configuration file. */
  isRecognised: boolean;
  ownId: string | null;
  /** What a later import knows it by. Without one, its content or its path. */
  matchKey: string | null;
  /** What is wrong with the text itself. */
  problems: Problem[];
}

const UNKNOWN_KIND: Problem = {
  rule: 'unknown-kind',
  severity: 'error',
  pointer: '',
  message:
    'This is not a record of any kind that Winnow knows. A kind file can teach it your format.',
};

function misspeltKeyIn(value: Json | undefined): Problem | undefined {
  const keys = isObject(value) ? Object.keys(value) : [];
  const absent = TELLING_KEYS.filter((key) => !keys.includes(key));
  for (const key of keys.filter((each) => !TELLING_KEYS.includes(each))) {
    const meant = likelyMeant(key, absent);
    if (meant === undefined) continue;
    const pointer = childPointer('', key);
    return {
      ...UNKNOWN_KIND,
      pointer,
      mark: 'key',
      message: `This is not a record of any kind that Winnow knows. Is ${quote(key)} meant to be ${quote(meant)}?`,
      fix: { title: `Rename to ${quote(meant)}`, edit: { rename: pointer, key: meant } },
    };
  }
  return undefined;
}

function readDocument(text: string, path: string): LoadedRecord {
  const markdown = readMarkdown(text);
  const intendedKind = MARKDOWN_RECORDS?.kindOf(markdown) ?? supportDocument;
  return {
    text,
    markdown,
    value: documentValue(markdown),
    intendedKind,
    kind: markdown.problems.length > 0 ? unreadable : intendedKind,
    isJson: false,
    isRecognised: MARKDOWN_RECORDS?.claims(path, markdown) ?? false,
    ownId: null,
    matchKey: null,
    problems: placeProblems(markdown, text, markdown.problems),
  };
}

function identityOf(
  { identity }: Kind,
  value: JsonObject,
  text: string,
): Pick<LoadedRecord, 'ownId' | 'matchKey'> {
  const { matchKey, isGuessed } = identity ?? {};
  const idPointer = identity?.idPointerIn?.(value) ?? identity?.idPointer;
  const written = idPointer && valueAt(isGuessed ? withPlainKeys(value).row : value, idPointer);
  // Only the formats that declare themselves say that an id is text.
  const plain = matchKey && Number.isSafeInteger(written) ? String(written) : asText(written);
  const id = (typeof written === 'number' && identity?.numberIdIn?.(value, text)) || plain;
  const ownId = id.trim() !== '' && id.isWellFormed() ? id : null;
  return { ownId, matchKey: matchKey ? matchKey(value, ownId) : ownId };
}

/** A row that is a list of turns is read as an object whose keys are the list's places. */
function asRecord(value: Json | undefined, isRow: boolean): JsonObject {
  if (isObject(value)) return value;
  return isRow && Array.isArray(value) && isTurn(value[0])
    ? Object.fromEntries(value.entries())
    : {};
}

/** Chat rows and a user's own records may have Python's `NaN`. The formats with a spec may not. */
function readRecordJson(text: string, place: PlaceInFile, kinds: Kinds): ReadJson {
  const json = readJson(text, { allowsNonFinite: true });
  if (!json.isJson || nonFiniteIn(text).length === 0) return json;
  const recognition = kinds.recognise(asRecord(json.value, place.isRow), place);
  const identity = recognition && 'kind' in recognition ? recognition.kind.identity : undefined;
  // What an unknown row lacks is a kind, and a kind file would make it readable.
  const isAllowed = recognition ? identity?.isGuessed || identity?.isOwn : place.isRow;
  return isAllowed ? json : readJson(text);
}

/**
 * `isRow` tells that the text is one of several in its file, where only records belong. Without its
 * file's `path`, it is read as JSON.
 */
export function loadRecord(
  text: string,
  isRow: boolean,
  path = '',
  kinds = BUILT_IN,
): LoadedRecord {
  const start = { name: path, head: text, isOwnRecord: kinds.isOwnRecord };
  if (!isRow && markdownFile.claims(start)) return readDocument(text, path);
  const isConversation = !isRow && conversationFile.claims(start);
  const place = { isRow, path: isRow ? '' : path };
  const json = isConversation ? readConversationFile(text) : readRecordJson(text, place, kinds);
  const value = asRecord(json.value, isRow);
  const recognition = kinds.recognise(value, place);
  const intendedKind = recognition && 'kind' in recognition ? recognition.kind : supportDocument;
  const loaded = {
    ...json,
    text,
    value,
    intendedKind,
    ...identityOf(intendedKind, value, text),
    isRecognised: Boolean(recognition),
    kind: unreadable,
  };

  if (!json.isJson) return loaded;
  if (recognition && 'obstacle' in recognition)
    return { ...loaded, problems: [recognition.obstacle] };
  if (!recognition && (isRow || !isObject(json.value)))
    return {
      ...loaded,
      problems: [misspeltKeyIn(json.value) ?? namingNonFinite(text)(UNKNOWN_KIND)],
    };
  return { ...loaded, kind: intendedKind };
}

export function isUnreadable(loaded: LoadedRecord): boolean {
  return loaded.kind === unreadable;
}

export function problemsOf(loaded: LoadedRecord, checkContext: CheckContext): Problem[] {
  return (
    loaded.kind.checks.check?.(loaded, checkContext) ??
    checkRecord(loaded, loaded.kind.checks, checkContext)
  );
}
