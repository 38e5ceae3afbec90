// Holds the hidden text of a scene, a record or a workspace, for comparing many answers with.
import { memoised } from '#shared/memoised.ts';
import { foldedOf, type Passage } from './passage.ts';
import { hasTerm, type SoughtTerm } from './term-index.ts';

/** Shorter runs are shared by chance. */
export const MIN_WORDS = 5;

type Copies = [Passage, ...Passage[]];

export class HiddenText {
  readonly passages: Passage[];
  /** Holds text of the same scene that is no secret. */
  readonly open: Passage[];
  readonly termLists: Passage[];
  /** Holds the passages, grouped by their text. */
  readonly distinct: Copies[];
  readonly #indexes = new Map<object, unknown>();
  readonly #isOrdinary = new Map<string, boolean>();

  constructor(all: Passage[], termLists: Passage[] = []) {
    this.passages = all.filter(({ flag }) => flag);
    this.open = all.filter(({ flag }) => !flag);
    this.termLists = termLists;
    this.distinct = [...Map.groupBy(this.passages, ({ text }) => text).values()] as Copies[];
  }

  get size(): number {
    return [...this.passages, ...this.open].reduce((sum, { text }) => sum + text.length, 1);
  }

  /** Calls `build` once and keeps the result, so that a detector's index serves every answer. */
  index<Index>(build: (hidden: HiddenText) => Index): Index {
    return memoised(this.#indexes, build, () => build(this)) as Index;
  }

  /** Tells whether the word is open to everyone from the start, or is also written in lower case. */
  isOrdinary(word: string, term: SoughtTerm): boolean {
    return memoised(this.#isOrdinary, term.spelling, () => this.#findOrdinary(word, term));
  }

  #findOrdinary(word: string, term: SoughtTerm): boolean {
    if (this.open.some((passage) => !passage.from && hasTerm(foldedOf(passage), term))) return true;
    if (/\p{N}/u.test(word)) return false;
    const lowerCased = new RegExp(`(?<![\\p{LC}_])${word.toLowerCase()}(?![\\p{LC}_])`, 'u');
    return this.distinct.some(([{ text }]) => lowerCased.test(text));
  }
}
