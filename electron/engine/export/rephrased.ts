// Finds, with the local model, the questions that ask an item of an evaluation file in other words.
import { isEnglish } from '../evidence/meaning/sentences.ts';
import { sentencesOf } from '../evidence/rewording/sentences.ts';
import { type Point, Topic, type Vector } from '../model/vector.ts';
import type { Embedder } from '../records/embedder.ts';
import type { TrainingExample } from '../training-format.ts';
import { MOST_REPEATS } from './evaluation.ts';
import { itemsIn } from './evaluation-items.ts';

const LEAST_CLOSENESS = 0.7;
const LEAST_WORDS = 4;
/** The model reads no further than this, so the rest need not be kept or compared. */
const MAX_CHARACTERS = 1000;
/** These are numbers, and the signs between them. */
const FIGURES = /\d+|(?<=[\d)] ?)[-+*/×÷^](?= ?[\d(])/g;

interface ItemText {
  place: string;
  text: string;
}

const beginningOf = (text: string): string => text.trim().slice(0, MAX_CHARACTERS);

function isComparable(text: string): boolean {
  const sentences = sentencesOf({ text });
  const words = sentences.reduce((sum, { length }) => sum + length, 0);
  return words >= LEAST_WORDS && isEnglish(sentences);
}

/** The model hardly tells one number from another, but another sum is another question. */
function haveSameFigures(one: string, other: string): boolean {
  const [ours, theirs] = [new Set(one.match(FIGURES)), new Set(other.match(FIGURES))];
  return ours.isSubsetOf(theirs) || theirs.isSubsetOf(ours);
}

/** A rephrasing may be of the question alone, or take in its choices. */
async function textsOfItems(paths: string[], embedder: Embedder): Promise<ItemText[]> {
  const all: ItemText[] = [];
  for (const path of new Set(paths))
    for await (const [place, texts] of itemsIn(path)) {
      const forms = new Set([...texts, texts.join(' ')].map(beginningOf));
      for (const text of forms) if (isComparable(text)) all.push({ place, text });
      await embedder.giveWay();
    }
  const byText = Map.groupBy(all, ({ text }) => text);
  return [...byText.values()].flatMap((same) =>
    same.length > MOST_REPEATS ? [] : same.slice(0, 1),
  );
}

export class RephrasedItems {
  readonly #embedder: Embedder;
  readonly #topic: Topic;
  readonly #items: (ItemText & { point: Point })[];

  private constructor(texts: ItemText[], vectors: Vector[], embedder: Embedder) {
    this.#embedder = embedder;
    this.#topic = new Topic(vectors);
    this.#items = texts.map((each, at) => ({
      ...each,
      point: this.#topic.pointOf(vectors[at] as Vector),
    }));
  }

  static async read(paths: string[], embedder: Embedder): Promise<RephrasedItems> {
    const texts = await textsOfItems(paths, embedder);
    const vectors = await embedder.vectorsOf(texts.map(({ text }) => [text]));
    return new RephrasedItems(texts, vectors, embedder);
  }

  /** Gives the place of an item that the example's prompt, or one of its user's turns, asks too. */
  async itemAskedIn({ prompt, messages }: TrainingExample): Promise<string | undefined> {
    if (this.#items.length === 0) return undefined;
    const asked = messages?.filter(({ role }) => role === 'user').map(({ content }) => content);
    for (const question of (asked ?? [prompt]).map(beginningOf).filter(isComparable)) {
      const [vector] = await this.#embedder.vectorsOf([[question]]);
      const place = this.#closestTo(question, this.#topic.pointOf(vector as Vector));
      if (place !== undefined) return place;
    }
    return undefined;
  }

  #closestTo(question: string, own: Point): string | undefined {
    let best: { place?: string; closeness: number } = { closeness: LEAST_CLOSENESS };
    for (const { place, text, point } of this.#items) {
      const closeness = this.#topic.closeness(own, point);
      if (closeness > best.closeness && haveSameFigures(question, text))
        best = { place, closeness };
    }
    return best.place;
  }
}
