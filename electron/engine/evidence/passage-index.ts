// Finds runs of words that a text shares with any of many passages.
import { WORD } from './fold.ts';
import { type FoldedText, type Span, slotOf } from './folded-text.ts';
import { isEndingFrom } from './korean.ts';

interface SharedWords {
  inPassage: Span;
  inText: Span;
  words: number;
  /** Its last word is the same only in part. */
  endsInPart?: boolean;
}

/** `passage` is the passage's place in the list that was indexed. */
export type SharedRun = SharedWords & { passage: number };

interface Search {
  text: FoldedText;
  found: SharedRun[];
  /** Holds, for each passage, the letter of the text at which its last match ended. */
  coveredUntil: Map<number, number>;
}

/**
 * A window is the shortest stretch from some word that has enough words. Each is filed under its
 * first letters: many where it has them, which spares most chance candidates, and otherwise few.
 */
const SHORT_KEY = 8;
const LONG_KEY = 16;
/** Where vowels are marks, as in Hindi, five words may have only five letters. */
const MARKED_KEY = 5;

/** The numbers that make up an entry. Entries are named by their offset, and none has offset 0. */
const NEXT = 0;
const KEY = 1;
const PASSAGE = 2;
const UNIT = 3;
const WINDOW_LENGTH = 4;
const WINDOW_HASH = 5;
const STRIDE = 6;

/** Two texts have the same letters, up to `to` in the passage. In the text, each stands `shift` later. */
interface SameLetters {
  passage: FoldedText;
  text: FoldedText;
  shift: number;
  to: number;
}

function sameLetters(passage: FoldedText, from: number, text: FoldedText, at: number): SameLetters {
  const shift = at - from;
  const limit = Math.min(passage.length, text.length - shift);
  let to = from;
  while (to < limit && passage.hash(to, 1) === text.hash(to + shift, 1)) to += 1;
  return { passage, text, shift, to };
}

function hasSameMarks({ passage, text, shift }: SameLetters, unit: number): boolean {
  if (!passage.hasMarks && !text.hasMarks) return true;
  for (let letter = passage.at(unit); letter < passage.at(unit + 1); letter += 1) {
    if (passage.marksAt(letter) !== text.marksAt(letter + shift)) return false;
  }
  return true;
}

/** Tells whether the words that follow a run are one Korean word with two different endings. */
function isSameStemNext({ passage, text, shift, to }: SameLetters, run: SharedWords): boolean {
  const unit = run.inPassage.last;
  const inText = run.inText.last;
  const last = Math.min(to, passage.at(Math.min(unit + 1, passage.units)));
  for (let end = last; end > passage.at(unit); end -= 1) {
    if (end + shift > text.at(inText + 1)) continue;
    if (isEndingFrom(passage, unit, end) && isEndingFrom(text, inText, end + shift)) return true;
  }
  return false;
}

/**
 * Finds the longest stretch of the same letters that ends between words in both texts. A word with
 * other marks does not end it, but does not count. It takes part of a word only to reach `minWords`.
 */
function extend(same: SameLetters, from: number, first: number, minWords: number): SharedWords {
  const { passage, text, shift, to } = same;
  const inPassage = { first: from, last: from };
  const best: SharedWords = { inPassage, inText: { first, last: first }, words: 0 };
  let inText = first;
  let weight = 0;
  for (let unit = from; unit < passage.units && passage.at(unit + 1) <= to; unit += 1) {
    const end = passage.at(unit + 1) + shift;
    if (hasSameMarks(same, unit)) weight += passage.weight(unit);
    while (text.at(inText) < end) inText += 1;
    if (text.at(inText) !== end) continue;
    const endsInPart = passage.isJoined(unit + 1) || text.isJoined(inText);
    if (endsInPart && best.words >= minWords) continue;
    best.endsInPart = endsInPart;
    best.inPassage.last = unit + 1;
    best.inText.last = inText;
    best.words = weight / WORD;
  }
  if (best.words < minWords && best.words + 1 >= minWords && isSameStemNext(same, best)) {
    best.words += passage.weight(best.inPassage.last) / WORD;
    best.inPassage.last += 1;
    best.inText.last += 1;
    best.endsInPart = true;
  }
  return best;
}

function keyLengthOf(passage: FoldedText, from: number, length: number): number {
  if (length >= LONG_KEY) return LONG_KEY;
  if (length >= SHORT_KEY || length < MARKED_KEY || !passage.hasMarks) return SHORT_KEY;
  return passage.spell(from, from + length).length >= SHORT_KEY ? MARKED_KEY : SHORT_KEY;
}

export class PassageIndex {
  readonly #passages: FoldedText[];
  readonly #minWords: number;
  /** These two form a chained hash table. A chain has each passage's windows together. */
  readonly #heads: Int32Array;
  readonly #entries: Int32Array;
  #lastEntry = 0;
  #hasShortKeys = false;
  #hasMarkedKeys = false;

  constructor(passages: FoldedText[], minWords: number) {
    this.#passages = passages;
    this.#minWords = minWords;
    const size = passages.reduce((sum, { units }) => sum + units, 1);
    const slots = 2 ** Math.ceil(Math.log2(size * 2));
    const memory = new Int32Array(slots + size * STRIDE);
    this.#heads = memory.subarray(0, slots);
    this.#entries = memory.subarray(slots);
    for (const index of passages.keys()) this.#file(index);
  }

  /** Finds each shared run of enough words, as long as it can be made. */
  find(text: FoldedText): SharedRun[] {
    const search: Search = { text, found: [], coveredUntil: new Map() };
    if (this.#lastEntry === 0) return [];
    for (let first = 0; text.at(first) + MARKED_KEY <= text.length; first += 1) {
      const from = text.at(first);
      if (from + LONG_KEY <= text.length) this.#try(search, first, text.hash(from, LONG_KEY));
      if (this.#hasShortKeys && from + SHORT_KEY <= text.length)
        this.#try(search, first, text.hash(from, SHORT_KEY));
      if (this.#hasMarkedKeys) this.#try(search, first, text.hash(from, MARKED_KEY));
    }
    return search.found;
  }

  #read(entry: number, field: number): number {
    return this.#entries[entry + field] as number;
  }

  #try({ text, found, coveredUntil }: Search, first: number, key: number): void {
    const head = this.#heads[slotOf(key, this.#heads.length)] as number;
    for (let entry = head; entry !== 0; entry = this.#read(entry, NEXT)) {
      if (this.#read(entry, KEY) !== key) continue;
      const passage = this.#read(entry, PASSAGE);
      const covered = coveredUntil.get(passage) ?? 0;
      // A window that ends inside the last match adds nothing to it.
      if (text.at(first) + this.#read(entry, WINDOW_LENGTH) <= covered) continue;
      const unit = this.#read(entry, UNIT);
      const folded = this.#passages[passage] as FoldedText;
      const same = sameLetters(folded, folded.at(unit), text, text.at(first));
      const run = extend(same, unit, first, this.#minWords);
      if (run.words < this.#minWords || (run.endsInPart && text.at(first) < covered)) continue;
      found.push({ ...run, passage });
      coveredUntil.set(passage, text.at(run.inText.last));
    }
  }

  #file(index: number): void {
    const passage = this.#passages[index] as FoldedText;
    const needed = this.#minWords * WORD;
    let last = 0;
    let weight = 0;
    for (let unit = 0; unit < passage.units; weight -= passage.weight(unit++)) {
      while (weight < needed && last < passage.units) weight += passage.weight(last++);
      if (weight < needed) return;
      if (passage.weight(unit) > 0) this.#add(index, unit, passage.at(last) - passage.at(unit));
    }
  }

  /** Only a passage's first of equal windows is filed, or a model's endless loop would take for ever. */
  #add(index: number, unit: number, length: number): void {
    const passage = this.#passages[index] as FoldedText;
    const from = passage.at(unit);
    const keyLength = keyLengthOf(passage, from, length);
    if (from + keyLength > passage.length) return;
    const key = passage.hash(from, keyLength);
    const hash = passage.hashWithMarks(from, length);
    const slot = slotOf(key, this.#heads.length);
    const head = this.#heads[slot] as number;
    for (let other = head; other !== 0; other = this.#read(other, NEXT)) {
      if (this.#read(other, PASSAGE) !== index) break;
      if (this.#read(other, KEY) === key && this.#read(other, WINDOW_HASH) === hash) return;
    }
    this.#lastEntry += STRIDE;
    const entry = this.#lastEntry;
    this.#entries[entry + NEXT] = head;
    this.#entries[entry + KEY] = key;
    this.#entries[entry + PASSAGE] = index;
    this.#entries[entry + UNIT] = unit;
    this.#entries[entry + WINDOW_LENGTH] = length;
    this.#entries[entry + WINDOW_HASH] = hash;
    this.#heads[slot] = entry;
    this.#hasShortKeys ||= keyLength === SHORT_KEY;
    this.#hasMarkedKeys ||= keyLength === MARKED_KEY;
  }
}
