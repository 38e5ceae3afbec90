// Finds the rows whose prompt is most like a given one, among as many as a million.
import type { InSteps } from '../pace.ts';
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
import { type Candidate, MAX_SHARERS, shareOfAll, WordIndex } from './word-index.ts';

/** Where this many of the likeliest rows are not similar, the less likely ones are not read. */
const MAX_READ_IN_VAIN = 4;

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

/** Rows are known by their numbers, from 0 on. */
export class SimilarRows implements Disposable {
  readonly #read: (row: number) => PromptRow;
  readonly #questions = new RowLists(MAX_SHARERS);
  readonly #indexes: Record<Part, WordIndex>;

  constructor(rows: number, read: (row: number) => PromptRow) {
    this.#read = read;
    this.#indexes = {
      words: new WordIndex(rows, ALIKE),
      documentWords: new WordIndex(rows, ALIKE),
      mediaNames: new WordIndex(rows, 0),
    };
  }

  *add(row: number): InSteps<void> {
    const read = this.#read(row);
    yield* this.#questions.add(row, [questionOf(read)]);
    for (const part of PARTS) yield* this.#indexes[part].add(row, read[part]);
  }

  mostLike(old: PromptRow): number[] {
    const found = PARTS.map((part) => this.#closestBy(part, old));
    // A rare word may be all that sets a row apart, or it may be one that the rewording took out.
    const best = new Set([
      ...bestOf(found.flatMap(({ withRareWord }) => withRareWord)),
      ...bestOf(found.flatMap(({ ofAll }) => ofAll)),
    ]);
    return best.size > 0 ? [...best] : bestOf(this.#closestByAllParts(old));
  }

  shareRareWord(one: PromptRow, other: PromptRow): boolean {
    const isRareIn = (part: Part, word: string): boolean =>
      this.#indexes[part].countOf(word) <= MAX_SHARERS;
    return PARTS.some((part) =>
      [...one[part].intersection(other[part])].some((word) => isRareIn(part, word)),
    );
  }

  isInMostQuestions(word: string): boolean {
    const { words } = this.#indexes;
    return words.countOf(word) > words.rowsWithWords / 2;
  }

  [Symbol.dispose](): void {
    this.#questions[Symbol.dispose]();
    for (const part of PARTS) this.#indexes[part][Symbol.dispose]();
  }

  #closestBy(part: Part, old: PromptRow): Closest {
    const question = part === 'words' && questionOf(old);
    if (question && this.#questions.countOf(question) > 0) {
      const same = this.#compareAll(old, this.#questions.rowsWith(question));
      return { withRareWord: same, ofAll: same };
    }
    let closest: Closest = { withRareWord: [], ofAll: [] };
    for (const found of this.#indexes[part].searchesFor(old[part])) {
      const withRareWord = this.#readClosest(old, part, found.withRareWord).scored;
      const { scored: ofAll, best } = this.#readClosest(old, part, found.ofAll);
      closest = { withRareWord, ofAll };
      if (best > found.othersAtMost) break;
    }
    return closest;
  }

  /** Reads the candidates that may be the closest in this part, and gives the similar ones. */
  #readClosest(
    old: PromptRow,
    part: Part,
    candidates: Candidate[],
  ): { scored: Scored[]; best: number } {
    const scored: Scored[] = [];
    let best = 0;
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
