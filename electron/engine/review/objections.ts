// Finds the objections that were made to a prompt and answer on some other record, whether that
// record is still in its file, has changed since, or was never in this workspace. A correction
// objects to the answer that it replaces.
import { LRUCache } from 'lru-cache';
import type { Message } from '#shared/conversation.ts';
import type { Binding, StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { pairsOfTurns } from './binding.ts';
import type { ReviewContext } from './context.ts';
import { correctedBinding, standingCorrections } from './corrections.ts';
import { entriesAbout, recordsAbout } from './entries.ts';
import { isObjection, latestBy, ofType, type StoredEntry } from './entry.ts';
import { standingJudgments } from './judgments.ts';

interface Objection {
  /** An acceptance lifts it by this id. */
  id: string;
  subject: string;
  recordId: string;
  /** It stands on a record that is in a file now, where its verdict can be changed. */
  isOnPresentRecord: boolean;
  /** The record that it was made on. */
  key: number | null;
}

const REMEMBERED_PAIRS = 1000;
/** More accepted records than this with one prompt and answer are copies, which were accepted alike. */
const COMPARED_TWINS = 20;

const idOnRecord = (subject: string): string => `record ${subject}`;

/** Tells whether an accepted record with the same prompt and answer has lifted the objection on this one. */
export function isLiftedByTwin(store: Store, { pair, subject }: StoredRecord): boolean {
  const lifts = (twin: StoredRecord): boolean =>
    liftedIds(entriesAbout(store, [twin.subject]), twin.judged).has(idOnRecord(subject));
  return store.records.firstAcceptedWithPair(pair, COMPARED_TWINS).some(lifts);
}

/** It remembers what it finds, so it must not outlive a change to the objections. */
export class Objections {
  readonly #store: Store;
  #hasAny?: boolean;
  readonly #byPair = new LRUCache<string, Objection[]>({
    max: REMEMBERED_PAIRS,
    memoMethod: (pair) => [
      ...this.#onRecords(pair),
      ...this.#inEntries(pair),
      ...this.#correctionsOf(pair),
    ],
  });
  /** Thousands of conversations may begin with the same turn. */
  readonly #goneMasksByPair = new LRUCache<string, string[]>({
    max: REMEMBERED_PAIRS,
    memoMethod: (pair) => this.#firstGoneWithMask(pair),
  });

  constructor(store: Store) {
    this.#store = store;
  }

  /**
   * Gives the id of another record on which this one's answer is turned down, flagged or corrected.
   * Where this record is corrected itself, `pair` stands for the prompt with that correction.
   */
  against(record: StoredRecord, pair = record.pair): string | undefined {
    const objections = this.#elsewhere({ ...record, pair }, record);
    let stands: ((objection: Objection) => boolean) | undefined;
    return objections.find((objection) => {
      stands ??= standsDespite(entriesAbout(this.#store, [record.subject]), record.judged);
      return stands(objection);
    })?.recordId;
  }

  /** Does the same for a conversation's earlier answers, which are trained on too. */
  againstEarlierTurns(messages: Message[]): string | undefined {
    if (!this.areAny || !messages.some(({ role }) => role === 'assistant')) return undefined;
    return pairsOfTurns(messages).flatMap((pair) => this.#to(pair)[0] ?? [])[0]?.recordId;
  }

  /** Gives the id of a record that is gone from its file, and on which one of these turns was masked. */
  maskedOnGoneRecord(messages: Message[]): string | undefined {
    return pairsOfTurns(messages).flatMap((pair) => this.#goneMasksByPair.memo(pair))[0];
  }

  /**
   * Gives the ids of the objections that a person lifts by reading and accepting a record. While
   * another record in the files is objected to, it takes a ruling, or a new verdict on that one.
   */
  liftedBy(context: ReviewContext, isRuling: boolean): string[] {
    const objections = [...this.#elsewhere(correctedBinding(context), context.record)];
    if (!isRuling && objections.some(({ isOnPresentRecord }) => isOnPresentRecord)) return [];
    return [...new Set(objections.map(({ id }) => id))];
  }

  get areAny(): boolean {
    this.#hasAny ??= this.#store.records.hasObjection() || this.#store.entries.hasObjection();
    return this.#hasAny;
  }

  /**
   * Copies of a row without an id share their review, and namesakes in other roots do not. It gives
   * them one by one, since there may be thousands and the first mostly settles it.
   */
  #elsewhere(
    { pair, subject }: Binding,
    { key, sourceId }: StoredRecord,
  ): IteratorObject<Objection> {
    const isOwn = (each: Objection): boolean =>
      each.subject === subject && (sourceId === null || each.key === key);
    return this.#to(pair)
      .values()
      .filter((each) => !isOwn(each));
  }

  #to(pair: string): Objection[] {
    return pair !== '' && this.areAny ? this.#byPair.memo(pair) : [];
  }

  #onRecords(pair: string): Objection[] {
    const { records } = this.#store;
    return [...records.objectedTo(pair), ...records.corrected(pair)].map(
      ({ key, id, subject, missing }) => ({
        id: idOnRecord(subject),
        subject,
        recordId: id,
        isOnPresentRecord: missing === 0,
        key,
      }),
    );
  }

  #inEntries(pair: string): Objection[] {
    return this.#store.entries.subjectsObjectingTo(pair).flatMap((subject) => {
      const entries = entriesAbout(this.#store, [subject]);
      const filed = ofType(entries, 'filed').filter((each) => each.pair === pair);
      const verdicts = ofType(entries, 'verdict');
      const fileVerdicts = filed.map(({ said }) => said);
      return standingJudgments(verdicts, fileVerdicts, '')
        .filter((each) => isObjection(each) && (!each.verdict || each.verdict.pair === pair))
        .map(({ id, verdict }) => ({
          id: verdict ? id : `${id} ${subject}`,
          subject,
          recordId: (verdict ?? filed[0])?.record.id ?? '',
          key: (verdict ?? filed[0])?.key ?? null,
          isOnPresentRecord: false,
        }));
    });
  }

  /** Gives the id of the first missing record on which the turn was masked, if there is one. */
  #firstGoneWithMask(pair: string): string[] {
    const store = this.#store;
    const isGone = (key: number): boolean => store.records.get(key).missing === 1;
    for (const subject of store.entries.subjectsObjectingTo(pair)) {
      const masks = latestBy(ofType(entriesAbout(store, [subject]), 'mask'), ({ turn }) => turn);
      const mask = masks.find((each) => each.isMasked && each.pair === pair);
      if (mask && recordsAbout(store, subject).every(isGone)) return [mask.record.id];
    }
    return [];
  }

  #correctionsOf(pair: string): Objection[] {
    return this.#store.entries.subjectsObjectingTo(pair).flatMap((subject) =>
      standingCorrections(entriesAbout(this.#store, [subject]))
        .filter((each) => each.pair === pair)
        .map(({ id, record, key }) => ({
          id,
          subject,
          recordId: record.id,
          key,
          isOnPresentRecord: false,
        })),
    );
  }
}

function liftedIds(entries: StoredEntry[], judged: string): Set<string> {
  return new Set(
    standingJudgments(ofType(entries, 'verdict'), [], judged).flatMap(({ status, verdict }) =>
      status && verdict?.judged === judged ? verdict.replaces : [],
    ),
  );
}

/** An objection does not stand if it is among the record's own entries, or its acceptance has lifted it. */
function standsDespite(entries: StoredEntry[], judged: string): (objection: Objection) => boolean {
  const ownSubjects = new Set(ofType(entries, 'move').map(({ from }) => from));
  const lifted = liftedIds(entries, judged);
  return ({ id, subject }) => !ownSubjects.has(subject) && !lifted.has(id);
}
