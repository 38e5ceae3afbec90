// Whether a record may become a training row, whatever the recipe. `export/candidates.ts` asks the rest.

import { LRUCache } from 'lru-cache';
import { answerAt } from '#shared/conversation.ts';
import { parseAsWritten } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { isAccepted, isTurnedDown } from '#shared/review.ts';
import type { Reason } from '#shared/training.ts';
import { mediaNamer } from '../conversation/pictures.ts';
import { messagesOf } from '../conversation/words.ts';
import { refKey, sameRef } from '../files/paths.ts';
import { digestsOf } from '../review/binding.ts';
import { Objections } from '../review/objections.ts';
import type { StoredRecord } from '../store/records.ts';
import type { StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import type {
  Neighbours,
  StoredNeighbour,
  TrainingExample,
  TrainingFormat,
  Use,
} from '../training-format.ts';
import type { Surroundings } from '../validation/rule.ts';
import { hasChangedPictures } from './changed-pictures.ts';
import { kindOf } from './kinds.ts';
import { listersOf } from './listers.ts';
import { latestValue, loadLatest, StoredLinks, storedReviewOf } from './stored-links.ts';
import { RecordValues } from './values.ts';

const NEEDS_REVISION: Reason = { code: 'needs-revision', text: 'it needs revision' };
const STATUS_REASONS = new Map<string, Reason>([
  ['draft', { code: 'no-verdict', text: 'it has no verdict yet' }],
  ['useful_needs_revision', NEEDS_REVISION],
  ['needs_revision', NEEDS_REVISION],
  ['rejected', { code: 'rejected', text: 'it is rejected' }],
  ['superseded', { code: 'superseded', text: 'it is superseded' }],
]);
const STALE: Reason = { code: 'stale-verdict', text: 'its verdict was given on another version' };
const CHANGED_PICTURE: Reason = {
  code: 'changed-picture',
  text: 'one of its pictures has changed or gone since the verdict',
};
export const UNDECIDED_MATCH: Reason = {
  code: 'undecided-match',
  text: 'it has a leak match that nobody has decided on',
};
export const UNCHECKED_MATCH: Reason = {
  code: 'unchecked-match',
  text: 'it has had an undecided leak match, and some of its hidden text is now missing or broken',
};
export const UNDECIDED_PROMPT_MATCH: Reason = {
  code: 'undecided-prompt-match',
  text: 'its prompt has a leak match that nobody has decided on',
};
export const CONTRADICTED: Reason = {
  code: 'contradicted',
  text: 'the same answer is turned down, flagged or corrected in another record',
};
export const LOST_MASK: Reason = {
  code: 'lost-mask',
  text: 'nobody has read it, and a reviewer masked one of its turns in an earlier form of the row',
};
export const OPPOSITE_PAIR: Reason = {
  code: 'opposite-pair',
  text: 'it contradicts another pair, which prefers the opposite answer to the same prompt',
};
export const SECRET: Reason = {
  code: 'secret',
  text: 'it holds a key, a token or a password that nobody has dismissed',
};
const NOT_CHECKED =
  'some hidden text was missing or broken, so the check for leaks could not run in full';
const DISPUTED: Reason = { code: 'disputed', text: 'its reviewers disagree' };
const ERRORS: Reason = { code: 'errors', text: 'it has errors' };
/** A file's neighbours are remembered while its rows, or its scene's turns, are likely to come. */
const REMEMBERED_FILES = 512;

export type ExampleOrReason = TrainingExample | { excluded: Reason };

/** Only an accepted record is ever a good example, and only a rejected one a bad one. */
function exclusionOf(record: StoredRecord, status: string, use: Use): Reason | undefined {
  if (record.missing) return { code: 'missing', text: 'it is no longer in its source file' };
  if (record.conflicted) return { code: 'conflict', text: 'it has an unresolved conflict' };
  const isStale = record.audit === 'stale' && (isAccepted(status) || status === 'draft');
  if (isStale && use !== 'bad') return STALE;
  const hasRightStatus = use === 'bad' ? status === 'rejected' : isAccepted(status);
  if (!hasRightStatus) return STATUS_REASONS.get(status) ?? ERRORS;
  if (record.errors > 0) return ERRORS;
  return record.evidence > 0 && use !== 'bad' ? UNDECIDED_MATCH : undefined;
}

/** Turns records into examples. It remembers where refs lead, so it must not outlive a change. */
export class Examples {
  readonly values: RecordValues;
  readonly #objections: Objections;
  readonly #store: Store;
  /** For each subject that several records have, it holds what a search among them has found. */
  readonly #foundAmongCopies = new Map<string, string | undefined>();
  readonly #byFile = new LRUCache<number, { file: StoredFile; neighbours: Neighbours }>({
    max: REMEMBERED_FILES,
    memoMethod: (id) => {
      const file = this.#store.sources.file(id);
      return { file, neighbours: this.#neighboursOf(file) };
    },
  });

  constructor(store: Store) {
    this.values = new RecordValues(store);
    this.#store = store;
    this.#objections = new Objections(store);
  }

  pathOf(record: StoredRecord): string {
    return this.#byFile.memo(record.fileId).file.path;
  }

  surroundingsOf(record: StoredRecord): Surroundings {
    return this.#byFile.memo(record.fileId).neighbours.surroundings;
  }

  textOf({ key, revision }: StoredRecord): string {
    return this.#store.revisions.text(key, revision);
  }

  statusOf(record: StoredRecord, { status }: TrainingFormat): string {
    return status ? status(loadLatest(this.#store, record).value) : record.status;
  }

  /** `status` stands in for the record's own, as for an answer that was picked as the worse. */
  judge(
    record: StoredRecord,
    training: TrainingFormat,
    use: Use,
    status = this.statusOf(record, training),
  ): ExampleOrReason {
    const isDisputed = this.#store.reviewStates.isDisputed(record.key);
    const excluded = isDisputed ? DISPUTED : exclusionOf(record, status, use);
    if (excluded === UNDECIDED_MATCH && this.#isUnchecked(record))
      return { excluded: UNCHECKED_MATCH };
    if (excluded) return { excluded };
    if (hasChangedPictures(this.#store, record)) return { excluded: CHANGED_PICTURE };
    // Reading the text again is spared where nothing is cut from it.
    const text = use === 'repair' || training.readsText ? this.textOf(record) : '';
    const content = {
      value: training.readsText
        ? (parseAsWritten(text) as JsonObject)
        : latestValue(this.#store, record),
      text,
      storedReview: kindOf(this.#store, record).review?.isStoredInWorkspace
        ? storedReviewOf(this.#store, record)
        : undefined,
    };
    const example = training.example(content, this.#byFile.memo(record.fileId).neighbours, use);
    if ('excluded' in example) return example;
    const shortfalls = [
      ...(record.audit === 'stale' ? [STALE] : []),
      ...example.shortfalls,
      ...(example.promptHasEvidence ? [UNDECIDED_PROMPT_MATCH] : []),
    ];
    const caveats = [...example.caveats, ...(this.#isUnchecked(record) ? [NOT_CHECKED] : [])];
    return { ...example, shortfalls, caveats };
  }

  /** Says what on another record speaks against teaching the example. The detail is that record's id. */
  conflictOf(
    record: StoredRecord,
    example: TrainingExample,
  ): { excluded: Reason; detail: string } | undefined {
    const { messages = [], completion: answer, original } = example;
    const corrected = original && digestsOf(record.kind, { prompt: messages, answer });
    const objected =
      this.#objections.against(record, corrected?.pair) ??
      this.#objections.againstEarlierTurns(messages) ??
      this.#objectionToOneAnswer(record, example) ??
      this.#copyLabelledBad(record);
    if (objected !== undefined) return { excluded: CONTRADICTED, detail: objected };
    const masked = this.#maskedBefore(record, example);
    if (masked !== undefined) return { excluded: LOST_MASK, detail: masked };
    const opposite = this.#oppositeOf(record);
    return opposite === undefined ? undefined : { excluded: OPPOSITE_PAIR, detail: opposite };
  }

  /** A record of several answers is not exported while one of them is turned down by itself. */
  #objectionToOneAnswer(
    record: StoredRecord,
    { messages = [], conversation }: TrainingExample,
  ): string | undefined {
    if (!conversation?.answers) return undefined;
    const nameMedia = mediaNamer(this.surroundingsOf(record));
    return conversation.answers
      .map(({ turns }) => [...messages, ...messagesOf({ given: [], turns }, nameMedia)])
      .map((answered) => this.#objections.againstEarlierTurns(answered))
      .find((id) => id !== undefined);
  }

  /** A row whose answer changes in its file is a new record, and has none of the old one's masks. */
  #maskedBefore(
    record: StoredRecord,
    { messages, conversation, completion }: TrainingExample,
  ): string | undefined {
    if (!messages || !conversation || !this.#objections.areAny) return undefined;
    if (!this.#store.reviewStates.isBulk(record.key)) return undefined;
    const isMasked = conversation.turns[answerAt(conversation.turns)]?.mask === 'masked';
    return this.#objections.maskedOnGoneRecord([
      ...messages,
      { role: 'assistant', content: completion, isMasked },
    ]);
  }

  /**
   * Gives the id of a pair that prefers the other of the same two answers. Turning that one down
   * decides between them, and so does reading and accepting this one while that has no verdict.
   */
  #oppositeOf(record: StoredRecord): string | undefined {
    const store = this.#store;
    const { name, training, review } = kindOf(store, record);
    if (!training?.isPair || !review?.exchange) return undefined;
    const exchange = review.exchange(latestValue(store, record), this.surroundingsOf(record));
    const swapped = {
      ...exchange,
      answer: exchange.worseAnswer ?? '',
      worseAnswer: exchange.answer,
    };
    const { subject } = digestsOf(name, swapped);
    const isUnread = store.reviewStates.isBulk(record.key);
    const stands = ({ missing, status, flags }: StoredRecord): boolean =>
      !missing && (isAccepted(status) || (isUnread && !isTurnedDown(status) && flags === 0));
    if (subject === record.subject) return undefined;
    return this.#firstWithSubject(subject, isUnread ? 'opposes unread' : 'opposes read', stands);
  }

  #isUnchecked(record: StoredRecord): boolean {
    const { evidence } = kindOf(this.#store, record);
    return !!evidence && !evidence.hasNoHiddenText && this.#store.scans.isIncomplete(record.key);
  }

  /** Gives the id of a row with the same prompt and answer whose own label calls that answer bad. */
  #copyLabelledBad(record: StoredRecord): string | undefined {
    const store = this.#store;
    const { conversation } = kindOf(store, record);
    if (!conversation || !store.reviewStates.isBulk(record.key)) return undefined;
    if (!store.records.hasSeveralWithSubject(record.subject)) return undefined;
    const isBad = (copy: StoredRecord): boolean =>
      conversation(latestValue(store, copy))?.label?.meaning === 'bad';
    return this.#firstWithSubject(record.subject, 'labelled bad', isBad);
  }

  /** Gives the id of the first that passes. Thousands of copies may ask, so a test is run once by its name. */
  #firstWithSubject(
    subject: string,
    testName: string,
    passes: (record: StoredRecord) => boolean,
  ): string | undefined {
    const { records } = this.#store;
    const find = (): string | undefined =>
      records
        .keysWithSubject(subject)
        .values()
        .map((key) => records.get(key))
        .find(passes)?.id;
    if (!records.hasSeveralWithSubject(subject)) return find();
    return memoised(this.#foundAmongCopies, `${testName} ${subject}`, find);
  }

  #neighboursOf({ root, path }: StoredFile): Neighbours {
    const store = this.#store;
    const links = new StoredLinks(store, root);
    const isUnsettled = (record: StoredRecord): boolean =>
      record.conflicted === 1 ||
      record.audit === 'stale' ||
      record.evidence > 0 ||
      store.reviewStates.isDisputed(record.key) ||
      this.#objections.against(record) !== undefined;
    const describe = (record: StoredRecord): StoredNeighbour => ({
      ...record,
      isUnsettled: isUnsettled(record),
      get value() {
        return loadLatest(store, record).value;
      },
    });
    const linked = new Map<string, StoredNeighbour | undefined>();
    const listers = new Map<string, StoredNeighbour[]>();
    const listersAt = (file: string, role: string, kinds?: string[]): StoredNeighbour[] =>
      memoised(listers, `${role} ${kinds} ${file}`, () =>
        listersOf(store, root, file, role, kinds).map(describe),
      );
    return {
      linked: (ref) =>
        memoised(linked, ref, () => {
          const { record } = links.resolve(ref);
          return record && describe(record);
        }),
      referrers: (role, { ref, kinds } = {}) =>
        listersAt(ref === undefined ? path : refKey(ref), role, kinds),
      named: (name) => links.named(name),
      surroundings: links.around(path),
      isThisRecord: (ref) => sameRef(ref, path),
    };
  }
}
