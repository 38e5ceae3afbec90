// Finds the rows whose prompt is most like a given one, among as many as a million.
import { digestOf } from './binding.ts';
import {
  ALIKE,
  compareRows,
  type Likeness,
  PARTS,
  type Part,
  type PromptRow,
} from './prompt-row.ts';
import { RowLists } from './row-lists.ts';
import { type Candidate, MAX_COUNTED, MAX_SHARERS, shareOfAll, WordIndex } from './word-index.ts';

/** Where this many of the likeliest rows are not similar, the less likely ones are not read. */
const MAX_READ_IN_VAIN = 4;
/** A few of the rarest words mostly settle it, so the first search counts only this many rows. */
const COUNTED_AT_FIRST = 3000;
const NO_WORDS = new Set<string>();

type Scored = Likeness & { row: number };
type Closest = Record<'withRareWord' | 'ofAll', Scored[]>;

function bestBy(scored: Scored[], measure: keyof Likeness): Scored[] {
  const best = scored.reduce((highest, each) => Math.max(highest, each[measure]), 0);
  return scored.filter((each) => each[measure] === best);
}

/** Where the question points to one row and the picture to another, an objection must reach both. */
const bestOf = (scored: Scored[]): number[] =>
  [
    ...bestBy(bestBy(scored, 'question'), 'material'),
    ...bestBy(bestBy(scored, 'material'), 'question'),
  ].map(({ row }) => row);

const questionOf = ({ words }: PromptRow): string => digestOf([...words].join(' '));

/** Rows are numbered in the order in which they are added. */
export class SimilarRows implements Disposable {
  readonly #read: (row: number) => PromptRow;
  readonly #questions = new RowLists(MAX_SHARERS);
  readonly #indexes: Record<Part, WordIndex> = {
    words: new WordIndex(ALIKE),
    documentWords: new WordIndex(ALIKE),
    mediaNames: new WordIndex(0),
  };
  #count = 0;

  constructor(read: (row: number) => PromptRow) {
    this.#read = read;
  }

  /** A row that is left out takes its number, and is never found. */
  *add(row: PromptRow | undefined): Generator<void, void, void> {
    if (row) yield* this.#questions.add(this.#count, [questionOf(row)]);
    for (const part of PARTS) yield* this.#indexes[part].add(row?.[part] ?? NO_WORDS);
    this.#count += 1;
  }

  /** It may pass over rows whose question has a lower likeness than `least`, which is much quicker. */
  mostLike(old: PromptRow, least = 0): number[] {
    const found = PARTS.map((part) => this.#closestBy(part, old, part === 'words' ? least : 0));
    // A rare word may be all that sets a row apart, or it may be one that the rewording took out.
    const best = new Set([
      ...bestOf(found.flatMap(({ withRareWord }) => withRareWord)),
      ...bestOf(found.flatMap(({ ofAll }) => ofAll)),
    ]);
    return best.size > 0 ? [...best] : bestOf(this.#closestByAllParts(old));
  }

  /** Tells whether a similar row has more than the template in common with the old one. */
  isSure(old: PromptRow, row: PromptRow): boolean {
    const keepsAll = (part: Part): boolean =>
      [...old[part].difference(row[part])].every((word) => this.#indexes[part].countOf(word) === 0);
    const sharesRareWord = (part: Part): boolean =>
      [...old[part].intersection(row[part])].some(
        (word) => this.#indexes[part].countOf(word) <= MAX_SHARERS,
      );
    return PARTS.every(keepsAll) || PARTS.some(sharesRareWord);
  }

  [Symbol.dispose](): void {
    this.#questions[Symbol.dispose]();
    for (const part of PARTS) this.#indexes[part][Symbol.dispose]();
  }

  #closestBy(part: Part, old: PromptRow, least: number): Closest {
    const question = part === 'words' && questionOf(old);
    if (question && this.#questions.countOf(question) > 0) {
      const same = this.#compareAll(old, this.#questions.rowsWith(question));
      return { withRareWord: same, ofAll: same };
    }
    const search = (mostCounted: number): Closest & { isFinal: boolean } => {
      const found = this.#indexes[part].closestTo(old[part], mostCounted);
      const withRareWord = this.#readClosest(old, part, found.withRareWord, least).scored;
      const { scored: ofAll, best } = this.#readClosest(old, part, found.ofAll, least);
      const isFinal = found.isComplete || best > found.othersAtMost;
      return { withRareWord, ofAll, isFinal };
    };
    const quick = search(COUNTED_AT_FIRST);
    return quick.isFinal ? quick : search(MAX_COUNTED);
  }

  /** Reads the candidates that may be the closest in this part, and gives the similar ones. */
  #readClosest(
    old: PromptRow,
    part: Part,
    candidates: Candidate[],
    least: number,
  ): { scored: Scored[]; best: number } {
    const scored: Scored[] = [];
    let best = least;
    for (const [place, { row, atMost }] of candidates.entries()) {
      if (atMost < best) continue;
      if (scored.length === 0 && part === 'words' && place >= MAX_READ_IN_VAIN) break;
      const other = this.#read(row);
      const likeness = compareRows(old, other);
      if (!likeness || (part !== 'words' && likeness.material === 0)) continue;
      scored.push({ row, ...likeness });
      const shared = old[part].intersection(other[part]).size;
      best = Math.max(best, shareOfAll(shared, old[part].size, other[part].size));
    }
    return { scored, best };
  }

  #compareAll(old: PromptRow, rows: Iterable<number>): Scored[] {
    return [...rows].flatMap((row) => {
      const likeness = compareRows(old, this.#read(row));
      return likeness ? { row, ...likeness } : [];
    });
  }

  /** Where many questions are each asked of many passages, only both together point to a row. */
  #closestByAllParts(old: PromptRow): Scored[] {
    const parts = PARTS.filter((part) => old[part].size > 0);
    if (parts.length < 2) return [];
    const rows = parts
      .map((part) => new Set(this.#indexes[part].rowsWithMostOf(old[part])))
      .reduce((some, others) => some.intersection(others));
    return rows.size > MAX_SHARERS ? [] : this.#compareAll(old, rows);
  }
}
