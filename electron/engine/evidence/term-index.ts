// Finds any of many terms in a text, each whole and between word ends.
import { memoised } from '#shared/memoised.ts';
import type { TextRange } from '#shared/text.ts';
import { type FoldedText, hashOfLetters, slotOf } from './folded-text.ts';
import { isEndingFrom } from './korean.ts';
import { rangeWithSigns, type Signs, signsIn } from './term-signs.ts';

export interface FoundTerm<Value> {
  term: SoughtTerm;
  value: Value;
  range: TextRange;
}

export interface SoughtTerm {
  /** Holds its folded letters, with their marks and its signs. */
  spelling: string;
  letters: string;
  signs: Signs[];
}

const MAX_KEY_LETTERS = 6;

function soughtTerm(spelling: string): SoughtTerm {
  if (/^[a-z\d]*$/.test(spelling)) return { spelling, letters: spelling, signs: [] };
  return { spelling, letters: spelling.replace(/[^\p{L}\p{N}]/gu, ''), signs: signsIn(spelling) };
}

export class TermIndex<Value> {
  readonly #keyLetters: number;
  /** A slot has the lengths of the terms that begin alike, as thousands of "Project …" may. */
  readonly #slots: (number[] | undefined)[];
  readonly #byHash = new Map<number, [term: SoughtTerm, value: Value][]>();

  /** Takes each term as its folded spelling. */
  constructor(terms: Map<string, Value>) {
    const entries = [...terms]
      .map(([spelling, value]): [SoughtTerm, Value] => [soughtTerm(spelling), value])
      .filter(([{ letters }]) => letters !== '');
    const lengths = entries.map(([{ letters }]) => letters.length);
    this.#keyLetters = lengths.reduce((least, length) => Math.min(least, length), MAX_KEY_LETTERS);
    // The table is sparse, so that most words of a text meet an empty slot.
    const size = entries.length === 0 ? 0 : 2 ** Math.ceil(Math.log2(entries.length * 16));
    this.#slots = new Array(size).fill(undefined);
    for (const entry of entries) {
      const [{ letters }] = entry;
      const slot = slotOf(hashOfLetters(letters.slice(0, this.#keyLetters)), size);
      this.#slots[slot] ??= [];
      if (!this.#slots[slot].includes(letters.length)) this.#slots[slot].push(letters.length);
      memoised(this.#byHash, hashOfLetters(letters), () => []).push(entry);
    }
  }

  find(text: FoldedText): FoundTerm<Value>[] {
    const found: FoundTerm<Value>[] = [];
    const slots = this.#slots;
    if (slots.length === 0) return found;
    for (let first = 0; text.at(first) + this.#keyLetters <= text.length; first += 1) {
      const lengths = slots[slotOf(text.hash(text.at(first), this.#keyLetters), slots.length)];
      if (lengths) for (const length of lengths) this.#findAt(text, first, length, found);
    }
    return found;
  }

  /** Adds the terms of this length that begin at the unit `first` to `found`. */
  #findAt(text: FoldedText, first: number, length: number, found: FoundTerm<Value>[]): void {
    const from = text.at(first);
    if (from + length > text.length) return;
    const candidates = this.#byHash.get(text.hashWithoutMarks(from, length));
    if (!candidates) return;
    for (const [term, value] of candidates) {
      const isThere = term.letters.length === length && standsAt(text, first, term.letters);
      const range = isThere && rangeAt(text, first, term);
      if (range) found.push({ term, value, range });
    }
  }
}

function standsAt(text: FoldedText, first: number, letters: string): boolean {
  const from = text.at(first);
  if (from + letters.length > text.length) return false;
  for (let at = 0; at < letters.length; at += 1) {
    if (text.hash(from + at, 1) !== letters.charCodeAt(at)) return false;
  }
  return true;
}

/** The term's letters begin at this unit. They are the term if they end a word, and have its marks and signs. */
function rangeAt(text: FoldedText, first: number, term: SoughtTerm): TextRange | undefined {
  const { spelling, letters, signs } = term;
  const from = text.at(first);
  const to = from + letters.length;
  let last = first;
  while (text.at(last) < to) last += 1;
  if (!isEndingFrom(text, last - 1, to)) return undefined;
  const withMarks = signs.length > 0 ? spelling.replace(/[+#*.]/g, '') : spelling;
  if ((text.hasMarks ? text.spell(from, to) : letters) !== withMarks) return undefined;
  return rangeWithSigns(text, { first, last }, signs);
}

export function hasTerm(text: FoldedText, term: SoughtTerm): boolean {
  for (let first = 0; first < text.units; first += 1) {
    if (standsAt(text, first, term.letters) && rangeAt(text, first, term)) return true;
  }
  return false;
}
