// Decides which imports may have brought the row that a missing one has become.
import { memoised } from '#shared/memoised.ts';
import type { InSteps } from '../pace.ts';
import type { ImportHistory } from '../store/imports.ts';
import type { Store } from '../store/store.ts';
import { type PromptRow, rowOf } from './prompt-row.ts';
import { RowSearch } from './row-search.ts';
import { hasOwnId, successorsOf } from './successors.ts';

/** The keys that one import has brought. `all` also has those that it found again. */
interface Brought {
  added: number[];
  all: number[];
}

/** Gives the records with this answer that an import has found gone. */
type GoneWith = (at: string) => InSteps<number[]>;

/** The records with one answer that the missing ones with that answer may have become. */
export class SameAnswer implements Disposable {
  readonly #store: Store;
  readonly #history: ImportHistory;
  readonly #goneWith: GoneWith;
  readonly #gone = new Map<string, number[]>();
  readonly #addedBy = new Map<string, number[]>();
  readonly #returnedBy = new Map<string, number[]>();
  readonly #brought = new Map<string, Brought>();
  readonly #searches = new Map<number[], RowSearch>();

  constructor(store: Store, history: ImportHistory, goneWith: GoneWith) {
    this.#goneWith = goneWith;
    this.#store = store;
    this.#history = history;
  }

  /** Adds a record that an old one may have become. */
  add(key: number): void {
    memoised(this.#addedBy, this.#store.revisions.addedAt(key), () => []).push(key);
    for (const { at } of this.#history.returnsOf(key))
      memoised(this.#returnedBy, at, () => []).push(key);
  }

  /** Looks among the rows of one import. */
  *successorsIn(at: string, old: PromptRow): InSteps<PromptRow[]> {
    if (this.#history.wentWith(old.record.key, at)) return yield* this.#inItsPlace(at, old);
    return old.isDistinctive ? yield* this.#putBack(at, old) : [];
  }

  /** Gives the rows that the imports would have found, had the review been here before them. */
  *successorsSinceItWent(old: PromptRow): InSteps<PromptRow[]> {
    const goneAt = this.#history.goneAt(old.record.key);
    const others = old.isDistinctive ? [...this.#addedBy.keys(), ...this.#returnedBy.keys()] : [];
    const imports = [...this.#history.finishersOf(goneAt), ...others.filter((at) => at > goneAt)];
    const successors: PromptRow[] = [];
    for (const at of new Set(imports)) successors.push(...(yield* this.successorsIn(at, old)));
    return successors;
  }

  /** Looks among the rows that came as the old one went. */
  *#inItsPlace(at: string, old: PromptRow): InSteps<PromptRow[]> {
    const found = yield* this.#among(this.#broughtBy(at).all, old, at);
    const addedAt = ({ record }: PromptRow): string => this.#store.revisions.addedAt(record.key);
    // An import that was cut short may have added the old row itself, and others beside it.
    const cameWithIt = this.#history.partsOf(at).includes(addedAt(old));
    const others = cameWithIt ? found.filter((row) => addedAt(row) !== addedAt(old)) : found;
    return [...this.#convertedCopiesOf(old), ...others];
  }

  /** A converted copy may have been imported while the row that it came from was still there. */
  #convertedCopiesOf({ record: old }: PromptRow): PromptRow[] {
    if (!hasOwnId(old)) return [];
    return this.#store.records
      .presentWithIdAndAnswer(old.id, old.answer)
      .map((record) => rowOf(this.#store, record))
      .filter(({ isDistinctive }) => isDistinctive);
  }

  /** Looks among the rows that came some time after the old one went. */
  *#putBack(at: string, old: PromptRow): InSteps<PromptRow[]> {
    const history = this.#history;
    const { added, all } = this.#broughtBy(at);
    // A row that was in the file for as long as the old one was is another row, however alike.
    const wasAway = ({ record }: PromptRow): boolean =>
      history
        .returnsOf(record.key)
        .some(
          (each) =>
            history.partsOf(at).includes(each.at) && each.goneAt < history.goneAt(old.record.key),
        );
    const returned = added === all ? [] : (yield* this.#among(all, old, at)).filter(wasAway);
    return [...(yield* this.#among(added, old, at)), ...returned];
  }

  #broughtBy(at: string): Brought {
    return memoised(this.#brought, at, () => {
      const parts = this.#history.partsOf(at);
      const added = parts.flatMap((part) => this.#addedBy.get(part) ?? []);
      const returned = parts.flatMap((part) => this.#returnedBy.get(part) ?? []);
      return { added, all: returned.length > 0 ? [...returned, ...added] : added };
    });
  }

  *#searchOf(keys: number[]): InSteps<RowSearch> {
    const isRead = this.#searches.has(keys);
    const search = memoised(this.#searches, keys, () => new RowSearch(this.#store, keys));
    if (!isRead) yield* search.read();
    return search;
  }

  *#among(keys: number[], old: PromptRow, at: string): InSteps<PromptRow[]> {
    if (keys.length === 0) return [];
    const brought = yield* this.#searchOf(keys);
    return yield* successorsOf(old, brought, () => this.#goneIn(at));
  }

  *#goneIn(at: string): InSteps<RowSearch> {
    const keys = this.#gone.get(at) ?? (yield* this.#goneWith(at));
    this.#gone.set(at, keys);
    return yield* this.#searchOf(keys);
  }

  [Symbol.dispose](): void {
    for (const search of this.#searches.values()) search[Symbol.dispose]();
  }
}
