// How a record is read for each JSON path, field or term that the search index cannot answer.

import { WinnowError } from '#shared/errors.ts';
import { isPlainObject, parseExact } from '#shared/json/exact.ts';
import { parseRecord } from '#shared/json/non-finite.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { isUnclearNumber, numberIn, timeIn } from '#shared/query/compare.ts';
import { finderOf } from '#shared/query/matches.ts';
import type { Pattern, QueryTerm } from '#shared/query/parse.ts';
import { stepsOf, valuesAtPath } from '#shared/query/path.ts';
import { type Asked, describeAnswer } from '#shared/rubrics/answers.ts';
import { MAX_QUERY_PATTERN_MS } from '../limits.ts';
import { kindOf, kindsOf } from '../records/kinds.ts';
import type { LoadedRecord } from '../records/load.ts';
import { hasSignals, signalsOf } from '../records/signals.ts';
import { loadLatest, surroundingsOf } from '../records/stored-links.ts';
import { RecordValues, valuesAtTypedPath } from '../records/values.ts';
import { SIGNALS_READING } from '../signals/index.ts';
import {
  KEPT_LENGTH,
  type LatestText,
  type ReadValue,
  type Scope,
  type SortReading,
  sortOfReading,
  termOfReading,
} from '../store/readings.ts';
import { toMatchExpression } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { compilePattern, matchesAny } from './pattern.ts';
import { sortKeyOf } from './sort-key.ts';
import {
  indexesConversation,
  mayHaveAnswer,
  notesIn,
  type Passage,
  type Searchable,
  searchableOf,
  searchTextsOf,
  wholeExcerptOf,
} from './texts.ts';

export interface Reader {
  /** It is shown as progress. */
  label: string;
  scope: Scope;
  read(record: LatestText): ReadValue[];
}

/** Gives nothing for a text that is not JSON. A long id keeps its digits, so as not to be its neighbour. */
function searchableValue(text: string): Json | undefined {
  try {
    return parseExact(text);
  } catch {
    return undefined;
  }
}

function toReadValue(found: Json): ReadValue {
  const text = isPlainObject(found) || Array.isArray(found) ? '{…}' : String(found);
  const value = text.slice(0, KEPT_LENGTH).toWellFormed();
  return { value, number: numberIn(value), time: timeIn(value), isUnclear: isUnclearNumber(value) };
}

const namesOf = (kinds: { name: string }[]): string[] => kinds.map(({ name }) => name);
const ifMatch = (isMatch: boolean): ReadValue[] => (isMatch ? [{ value: '' }] : []);

/** Makes the function that gives what a record has at a path, among its own and its attached values. */
function valuesReader(store: Store, path: string): (record: LatestText) => Json[] {
  const steps = stepsOf(path);
  const values = new RecordValues(store);
  return ({ key, text }) => {
    const own = searchableValue(text) ?? {};
    if (isPlainObject(own)) return valuesAtTypedPath(values.of(key, own), steps);
    return [own, values.attachedTo(key)].flatMap((each) => valuesAtPath(each, steps));
  };
}

function pathReader(store: Store, path: string): Reader {
  const valuesIn = valuesReader(store, path);
  return {
    label: `Reading ${path}`,
    scope: { kinds: namesOf(kindsOf(store).all) },
    read: (record) => valuesIn(record).map(toReadValue),
  };
}

function resolvedAnswerReader(store: Store, asked: Asked): (record: LatestText) => Json[] {
  return ({ key }) => {
    const value = store.rubricAnswers.resolvedTo(key, asked);
    return value === undefined ? [] : [describeAnswer({ ...asked, value })];
  };
}

/** Each record of the list gets one value, which is the first where the path has several. */
function sortReader(store: Store, { path, kind, asked }: SortReading): Reader {
  const valuesIn = asked ? resolvedAnswerReader(store, asked) : valuesReader(store, path);
  return {
    label: `Sorting by ${path}`,
    scope: { kinds: kind === undefined ? namesOf(kindsOf(store).all) : [kind] },
    read(record) {
      if (kind !== undefined && record.kind !== kind) return [];
      const first = toReadValue(valuesIn(record)[0] ?? '');
      // The value is in both of the sort's indexes, so it is kept only where a message may quote it.
      const { isUnclear } = first;
      return [{ value: isUnclear ? first.value : '', isUnclear, sortKey: sortKeyOf(first) }];
    },
  };
}

/** The index finds the words of a phrase such as "C++", and the text then shows whether the signs are there. */
function signsReader(store: Store, term: QueryTerm): Reader {
  const indexed = { kinds: namesOf(kindsOf(store).all), match: toMatchExpression(term) };
  return textsReader(store, term, { kinds: [], indexed }, searchTextsOf);
}

function answerReader(
  store: Store,
  valuesIn: (searchable: Searchable, key: number) => ReadValue[],
): Reader {
  return {
    label: 'Searching',
    scope: { kinds: namesOf(kindsOf(store).all.filter(mayHaveAnswer)) },
    read(record) {
      const kind = kindOf(store, record);
      if (!mayHaveAnswer(kind)) return [];
      const { key, text, storedReview } = record;
      const content = { text, storedReview, value: parseRecord(text) as JsonObject };
      const searchable = searchableOf(kind, content, () =>
        surroundingsOf(store, store.records.get(key)),
      );
      return searchable ? valuesIn(searchable, key) : [];
    },
  };
}

const passagesFor = ({ field }: QueryTerm, { passages }: Searchable): Passage[] =>
  passages.filter((passage) => passage.field === field);

function patternReader(store: Store, term: QueryTerm, pattern: Pattern): Reader {
  const compiled = compilePattern(pattern, term.range);
  return answerReader(store, (searchable, key) => {
    const texts = passagesFor(term, searchable).flatMap(({ text, written }) =>
      text === written ? [text] : [text, written],
    );
    const isMatch = matchesAny(compiled, texts);
    if (isMatch !== undefined) return ifMatch(isMatch);
    const { id } = store.records.get(key);
    throw new WinnowError(
      'invalid-query',
      `The regular expression ${term.value} was stopped after ${MAX_QUERY_PATTERN_MS / 1000} seconds on ${id}. Make it simpler, with fewer counted repeats such as {500}.`,
    );
  });
}

/** `reasoning:*` finds the records that have any. */
function anyTextReader(store: Store, term: QueryTerm): Reader {
  return answerReader(store, (searchable) =>
    ifMatch(passagesFor(term, searchable).some(({ text }) => text.trim() !== '')),
  );
}

function wordsReader(store: Store, term: QueryTerm): Reader {
  const find = finderOf(term);
  const reader = answerReader(store, (searchable) =>
    ifMatch(passagesFor(term, searchable).some(({ text }) => find(text).length > 0)),
  );
  const indexed = namesOf(kindsOf(store).all.filter(indexesConversation));
  const kinds = reader.scope.kinds.filter((kind) => !indexed.includes(kind));
  return {
    ...reader,
    scope: { kinds, indexed: { kinds: indexed, match: toMatchExpression(term) } },
  };
}

/** Reads the records of some kinds for a word or a phrase. `note:*` finds those that have any text. */
function textsReader(
  store: Store,
  term: QueryTerm,
  scope: Scope,
  textsIn: (loaded: LoadedRecord) => string[],
): Reader {
  const find = finderOf(term);
  const isMatch = (text: string): boolean =>
    term.value === '' ? text.trim() !== '' : find(text).length > 0;
  return {
    label: 'Searching',
    scope,
    read: ({ key }) => ifMatch(textsIn(loadLatest(store, store.records.get(key))).some(isMatch)),
  };
}

function notesReader(store: Store, term: QueryTerm): Reader {
  const reviewed = kindsOf(store).all.filter(({ review }) => review);
  // The search index has every note that the workspace holds.
  const indexed = reviewed.filter(({ review }) => term.value !== '' && review?.isStoredInWorkspace);
  const scope = {
    kinds: namesOf(reviewed.filter((kind) => !indexed.includes(kind))),
    indexed:
      indexed.length > 0 ? { kinds: namesOf(indexed), match: toMatchExpression(term) } : undefined,
  };
  return textsReader(store, term, scope, notesIn);
}

function excerptReader(store: Store, term: QueryTerm): Reader {
  const scope = { kinds: namesOf(kindsOf(store).all) };
  return textsReader(store, term, scope, (loaded) => [wholeExcerptOf(loaded)]);
}

function termReader(store: Store, term: QueryTerm): Reader {
  if (term.field === undefined) return signsReader(store, term);
  if (term.field === 'note') return notesReader(store, term);
  if (term.field === 'excerpt') return excerptReader(store, term);
  if (term.pattern) return patternReader(store, term, term.pattern);
  return term.value === '' ? anyTextReader(store, term) : wordsReader(store, term);
}

function codePointsIn(text: string): number {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

const FIELD_VALUES: Record<string, (searchable: Searchable) => Json[]> = {
  tool: ({ tools }) => tools,
  turns: ({ turns }) => [turns],
  length: ({ answer }) => (answer === undefined ? [] : [codePointsIn(answer)]),
};

function signalsReader(store: Store): Reader {
  return {
    label: 'Looking for signals',
    scope: { kinds: namesOf(kindsOf(store).all.filter(hasSignals)) },
    read(record) {
      if (!hasSignals(kindOf(store, record))) return [];
      const value = parseRecord(record.text) as JsonObject;
      return signalsOf(store, store.records.get(record.key), value)
        .filter(({ isDismissed }) => !isDismissed)
        .map(({ signal }) => ({ value: signal }));
    },
  };
}

export function readerOf(store: Store, reading: string): Reader {
  if (reading === SIGNALS_READING) return signalsReader(store);
  const term = termOfReading(reading);
  if (term) return termReader(store, term);
  const sort = sortOfReading(reading);
  if (sort) return sortReader(store, sort);
  const valuesIn = FIELD_VALUES[reading];
  if (!valuesIn) return pathReader(store, reading);
  return answerReader(store, (searchable) => valuesIn(searchable).map(toReadValue));
}
