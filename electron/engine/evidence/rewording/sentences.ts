// Cuts a text into sentences, each with the words that carry its content.

import { type TextRange, wordSegmenter } from '#shared/text.ts';
import { WORD } from '../fold.ts';
import type { FoldedText } from '../folded-text.ts';
import { type Foldable, foldedOf } from '../passage.ts';
import { formOf, type WordForm } from './stems.ts';

export interface ContentWord extends TextRange {
  form: WordForm;
}

export interface Sentence extends TextRange {
  words: ContentWord[];
  /** Counts all its words, also those without content. */
  length: number;
  beginsLine: boolean;
  /** It begins another string of raw JSON, so it does not go on from the sentence before. */
  beginsValue: boolean;
}

/** Text without punctuation is cut after this many words, since a long stretch shares words by chance. */
const MAX_WORDS = 60;
const MAX_UNSPACED_RUN = 200;
/** A quotation mark before a comma, a colon or a bracket ends a string of raw JSON. */
const SENTENCE_END = /[\n\r。！？؟।]|[.!?…][^\p{L}\p{N}]|"\s*[,:\]}]/u;
const BETWEEN_JSON_STRINGS = /"\s*[,:\]}][^"]*"/;

const isUnspaced = (text: FoldedText, unit: number): boolean =>
  text.weight(unit) > 0 && text.weight(unit) !== WORD;

/** Gives the unit after a word, or after a run of a script without spaces. */
function endOfRun(text: FoldedText, first: number): number {
  let last = first + 1;
  if (!isUnspaced(text, first)) {
    while (last < text.units && text.weight(last) === 0) last += 1;
    return last;
  }
  const limit = Math.min(text.units, first + MAX_UNSPACED_RUN);
  while (last < limit && isUnspaced(text, last) && text.followsSpace(last)) last += 1;
  return last;
}

class SentenceList {
  readonly sentences: Sentence[] = [];
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  addWord(start: number, end: number): void {
    const sentence = this.#sentenceAt(start);
    sentence.end = end;
    sentence.length += 1;
    const form = formOf(this.#text, start, end);
    if (form.stem !== '') sentence.words.push({ start, end, form });
  }

  addUnspaced({ start, end }: TextRange): void {
    for (const { segment, index, isWordLike } of wordSegmenter().segment(
      this.#text.slice(start, end),
    ))
      if (isWordLike) this.addWord(start + index, start + index + segment.length);
  }

  #sentenceAt(start: number): Sentence {
    const last = this.sentences.at(-1);
    const hasRoom = last !== undefined && last.length < MAX_WORDS;
    if (hasRoom && start === last.end + 1 && this.#text[last.end] === ' ') return last;
    const gap = last ? this.#text.slice(last.end, start) : '\n';
    if (hasRoom && !SENTENCE_END.test(gap)) return last;
    const beginsLine = /[\n\r]/.test(gap);
    const beginsValue = BETWEEN_JSON_STRINGS.test(gap);
    const sentence = { start, end: start, words: [], length: 0, beginsLine, beginsValue };
    this.sentences.push(sentence);
    return sentence;
  }
}

function cutIntoSentences(text: FoldedText): Sentence[] {
  const list = new SentenceList(text.written);
  for (let first = 0; first < text.units; ) {
    const last = endOfRun(text, first);
    const range = text.rangeOf({ first, last });
    if (isUnspaced(text, first)) list.addUnspaced(range);
    else list.addWord(range.start, range.end);
    first = last;
  }
  return list.sentences;
}

/** Cuts a text once, however often it is asked for. */
export function sentencesOf(holder: Foldable): Sentence[] {
  holder.sentences ??= cutIntoSentences(foldedOf(holder));
  return holder.sentences;
}

/** A stretch is one sentence, or two neighbours, since a rewording may split or join them. */
export interface Stretch extends TextRange {
  words: ContentWord[];
  isPair: boolean;
}

/** Fewer words than this say too little to be compared. */
const MIN_WORDS = 4;

export function stretchesOf(sentences: Sentence[]): Stretch[] {
  const stretches: Stretch[] = [];
  let before: Sentence | undefined;
  for (const sentence of sentences) {
    const { start, end, words, length } = sentence;
    if (length >= MIN_WORDS) stretches.push({ start, end, words, isPair: false });
    if (before && !sentence.beginsValue && before.length + length >= MIN_WORDS)
      stretches.push({ start: before.start, end, words: before.words.concat(words), isPair: true });
    before = sentence;
  }
  return stretches;
}
