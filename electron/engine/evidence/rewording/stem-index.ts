// Finds the stretches of hidden text that share the rarer stems of a stretch of an answer.
import { countUpTo } from '#shared/sorted.ts';
import type { TextRange } from '#shared/text.ts';
import type { HiddenText } from '../hidden-text.ts';
import type { Passage } from '../passage.ts';
import {
  type ContentWord,
  type Sentence,
  type Stretch,
  sentencesOf,
  stretchesOf,
} from './sentences.ts';

/** A paragraph is a whole short passage, or a line or a few sentences of a long one. */
export interface Paragraph extends TextRange {
  /** These passages all have the same text. */
  copies: [Passage, ...Passage[]];
  sentences: Sentence[];
}

export interface HiddenStretch extends Stretch {
  paragraph: Paragraph;
}

export interface SharedStems {
  hidden: HiddenStretch;
  /** It is the weight of the shared stems, over the root of the hidden stretch's whole weight. */
  score: number;
  count: number;
}

interface IndexedStem {
  stem: string;
  /** It is 1 for a stem that one sentence has, and falls towards 0 as more have it. */
  weight: number;
  /** These are the places of the stretches that have it, in ascending order. */
  places: number[];
  lastSearch: number;
}

type SoughtStem = Pick<IndexedStem, 'weight' | 'places'>;

const PARAGRAPH_LENGTH = 600;
/** A hidden stretch counts as at least this heavy, or two shared words would make a short one match. */
const LEAST_WEIGHT = 3;
/** One character of Chinese is often part of a longer word that the segmenter did not know. */
const ONE_CHARACTER_SHARE = 0.5;
/** Going through fewer stretches than this is as quick as sparing them. */
const COMMON_FROM = 200;

/**
 * Gives the commonest stems, as far as all of them together could not lift a stretch above `least`.
 * A stretch that has no other need not be looked at, and in a long hidden text that is most of them.
 */
function tooLightToMatch(stems: SoughtStem[], least: number): SoughtStem[] {
  const common = stems.filter(({ places }) => places.length >= COMMON_FROM);
  const light: SoughtStem[] = [];
  let room = least * Math.sqrt(LEAST_WEIGHT);
  for (const stem of common.sort((a, b) => b.places.length - a.places.length)) {
    if (stem.weight >= room) break;
    room -= stem.weight;
    light.push(stem);
  }
  return light;
}

function paragraphsOf(copies: Paragraph['copies']): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const sentence of sentencesOf(copies[0])) {
    const { start, end, beginsLine } = sentence;
    const last = paragraphs.at(-1);
    if (!last || beginsLine || end - last.start > PARAGRAPH_LENGTH)
      paragraphs.push({ start, end, copies, sentences: [sentence] });
    else {
      last.end = end;
      last.sentences.push(sentence);
    }
  }
  return paragraphs;
}

/** Gives the language, other than English, whose empty words the text is fullest of, if there is one. */
export function otherLanguageOf(sentences: Sentence[]): string | undefined {
  const counts = new Map<string, number>();
  let english = 0;
  for (const { words, length } of sentences) {
    english += length - words.length;
    for (const { form } of words)
      for (const language of form.isEmptyIn) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  const [[language, count] = ['', 0]] = [...counts].sort(([, a], [, b]) => b - a);
  // One word alone, such as "Ok", is small in some language by chance.
  return count > Math.max(1, english) ? language : undefined;
}

export class StemIndex {
  readonly paragraphs: Paragraph[];
  readonly stretches: HiddenStretch[];
  readonly #stems = new Map<string, IndexedStem>();
  readonly #language: string | undefined;
  readonly #divisors: Float32Array;
  /** These two are zero between searches. */
  readonly #sums: Float32Array;
  readonly #counts: Uint16Array;
  readonly #touched: Uint32Array;
  #searches = 0;

  constructor({ distinct }: HiddenText) {
    this.paragraphs = distinct.flatMap(paragraphsOf);
    const sentences = this.paragraphs.flatMap((each) => each.sentences);
    this.#language = otherLanguageOf(sentences);
    this.stretches = this.paragraphs.flatMap((paragraph) =>
      stretchesOf(paragraph.sentences).map((stretch) => Object.assign(stretch, { paragraph })),
    );
    this.#weighStems(sentences);
    this.#divisors = Float32Array.from(this.stretches, (stretch, place) =>
      this.#file(stretch, place),
    );
    this.#sums = new Float32Array(this.stretches.length);
    this.#counts = new Uint16Array(this.stretches.length);
    this.#touched = new Uint32Array(this.stretches.length + 1);
  }

  /** Leaves out the empty words of the hidden text's own language. */
  contentOf(words: ContentWord[]): ContentWord[] {
    return words.filter((word) => this.#hasContent(word));
  }

  #hasContent({ form }: ContentWord): boolean {
    return this.#language === undefined || !form.isEmptyIn.includes(this.#language);
  }

  /** Gives the hidden stretches that score above `least`. `shareOf` says how much of its weight a stem keeps. */
  find(words: ContentWord[], least: number, shareOf?: (stem: string) => number): SharedStems[] {
    const known = this.#distinctStems(words);
    const sought: SoughtStem[] = shareOf
      ? known.map(({ stem, weight, places }) => ({ weight: weight * shareOf(stem), places }))
      : known;
    const light = tooLightToMatch(sought, least);
    const lightWeight = light.reduce((sum, { weight }) => sum + weight, 0);
    const touchedCount = this.#addUp(sought.filter((each) => !light.includes(each)));
    const found: SharedStems[] = [];
    for (let at = 0; at < touchedCount; at += 1) {
      const place = this.#touched[at] as number;
      const divisor = this.#divisors[place] as number;
      // It is taken to have all the light stems, until too many prove absent.
      let sum = (this.#sums[place] as number) + lightWeight;
      let count = (this.#counts[place] as number) + light.length;
      this.#sums[place] = 0;
      this.#counts[place] = 0;
      for (let left = light.length; left > 0 && sum / divisor > least; left -= 1) {
        const { weight, places } = light[left - 1] as SoughtStem;
        if (places[countUpTo(places, place) - 1] === place) continue;
        sum -= weight;
        count -= 1;
      }
      const score = sum / divisor;
      if (score > least)
        found.push({ hidden: this.stretches[place] as HiddenStretch, score, count });
    }
    return found;
  }

  /** Adds the stems to the stretches that have them, and gives the number of those, which are in `#touched`. */
  #addUp(stems: SoughtStem[]): number {
    const sums = this.#sums;
    const counts = this.#counts;
    const touched = this.#touched;
    let touchedCount = 0;
    for (const { weight, places } of stems) {
      for (let at = 0; at < places.length; at += 1) {
        const place = places[at] as number;
        const count = counts[place] as number;
        // Writing each place, and keeping it only the first time, spares the loop a branch.
        touched[touchedCount] = place;
        touchedCount += Number(count === 0);
        counts[place] = count + 1;
        sums[place] = (sums[place] as number) + weight;
      }
    }
    return touchedCount;
  }

  /** Gives each known stem once, however often the words have it. */
  #distinctStems(words: ContentWord[]): IndexedStem[] {
    this.#searches += 1;
    const distinct: IndexedStem[] = [];
    for (const word of words) {
      const indexed = this.#stems.get(word.form.stem);
      if (!indexed || indexed.lastSearch === this.#searches || !this.#hasContent(word)) continue;
      indexed.lastSearch = this.#searches;
      distinct.push(indexed);
    }
    return distinct;
  }

  #weighStems(sentences: Sentence[]): void {
    const stems = this.#stems;
    for (const { words } of sentences) {
      for (const {
        form: { stem },
      } of words)
        if (!stems.has(stem)) stems.set(stem, { stem, weight: 0, places: [], lastSearch: 0 });
      for (const indexed of this.#distinctStems(words)) indexed.weight += 1;
    }
    const all = sentences.length + 1;
    for (const [stem, indexed] of stems) {
      const share = stem.length === 1 ? ONE_CHARACTER_SHARE : 1;
      indexed.weight = (share * Math.log(all / indexed.weight)) / Math.log(all);
    }
  }

  /** Gives the number by which the stretch's shared weight is divided. */
  #file({ words }: Stretch, place: number): number {
    let whole = 0;
    for (const { weight, places } of this.#distinctStems(words)) {
      places.push(place);
      whole += weight;
    }
    return Math.sqrt(Math.max(LEAST_WEIGHT, whole));
  }
}

export const indexStems = (hidden: HiddenText): StemIndex => new StemIndex(hidden);
