// What an export keeps of each record between reading it and making its rows. It waits on disk, so
// that memory does not grow with the export.
import { ScratchMap } from '../files/scratch.ts';
import type { Candidate } from './candidates.ts';
import type { ExclusionReason } from './reasons.ts';

/** Holds the digest of the prompt and the answer of each side that gives a row. */
export type LabelledSides = Partial<Record<'chosen' | 'rejected', string>>;

export interface SplitFacts {
  /** It stays with every record that has one of these names, each with what it is the name of. */
  names: [name: string, cause: string][];
  /** The member whose anchor sorts first gives its point to its whole group. */
  anchor: string;
  point: number;
  stratum: string;
}

export interface ArrangedRecord extends Pick<Candidate, 'isGood' | 'tier' | 'promptDigest'> {
  index: number;
  key: number;
  id: string;
  /** Counts the pairs that it gives by itself, as a repair, a correction or a record that is a pair. */
  ownPairs: number;
  isCorrected: boolean;
  /** A repair is also paired with rejected answers only when its record is an example without it. */
  canPair: boolean;
  /** It is paired by its verdict, and not only where it was picked against. */
  hasVerdict: boolean;
  /** It is absent in an export of one split. */
  forSplits?: SplitFacts;
  /** For an accepted answer, the keys of the rejected ones that it is paired with. */
  partners: number[];
  /** Those of its partners that a reviewer picked it over. */
  beaten?: number[];
  /** A pair in a format of labelled answers has these. */
  sides?: LabelledSides;
  exclusion?: ExclusionReason;
}

/** It gives copies, so a change has to be saved. */
export class ArrangedRecords implements Disposable {
  readonly #byIndex = new ScratchMap<number, Readonly<ArrangedRecord>>();
  /** Holds each record's key at its index. */
  readonly keys: number[] = [];

  add(record: Omit<ArrangedRecord, 'index'>): void {
    this.save({ ...record, index: this.keys.push(record.key) - 1 });
  }

  at(index: number): Readonly<ArrangedRecord> {
    return this.#byIndex.get(index) as ArrangedRecord;
  }

  save(record: ArrangedRecord): void {
    this.#byIndex.set(record.index, record);
  }

  *all(): Generator<Readonly<ArrangedRecord>> {
    for (const index of this.keys.keys()) yield this.at(index);
  }

  included(): IteratorObject<Readonly<ArrangedRecord>> {
    return this.all().filter(({ exclusion }) => !exclusion);
  }

  [Symbol.dispose](): void {
    this.#byIndex[Symbol.dispose]();
  }
}
