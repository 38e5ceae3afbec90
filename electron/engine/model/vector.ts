// A sentence's meaning as a direction, and how close two such directions are.

/** Only its direction counts, so a byte for each number is enough. */
export type Vector = Int8Array;
/** These are ways to write one sentence. Its vector is the mean of theirs. */
export type Wordings = [string, ...string[]];

type Numbers = Int8Array | Float32Array;

const LARGEST_BYTE = 127;
/** The mean of a few sentences is mostly their own meaning, so it counts as if this many more were zero. */
const SHRINKAGE = 8;

export function dot(one: Numbers, other: Numbers): number {
  let sum = 0;
  for (let at = 0; at < one.length; at += 1) sum += (one[at] as number) * (other[at] as number);
  return sum;
}

const lengthOf = (numbers: Numbers): number => Math.sqrt(dot(numbers, numbers)) || 1;

export function addTo(sum: Float32Array, added: Numbers, factor = 1): void {
  for (let at = 0; at < sum.length; at += 1)
    sum[at] = (sum[at] as number) + factor * (added[at] as number);
}

export function toUnit(numbers: Numbers): Float32Array {
  const unit = new Float32Array(numbers.length);
  addTo(unit, numbers, 1 / lengthOf(numbers));
  return unit;
}

export function toVector(numbers: Float32Array): Vector {
  const largest = numbers.reduce((most, each) => Math.max(most, Math.abs(each)), 0);
  return Int8Array.from(numbers, (each) => Math.round((each * LARGEST_BYTE) / largest));
}

/** A vector, with what is needed to take a topic out of it without making a copy. */
export interface Point {
  vector: Vector;
  length: number;
  alongTopic: number;
  /** This is its distance from the topic, once its length is 1. */
  distance: number;
}

/** Sentences about one scene or subject are all alike. Taking their mean away leaves what each one says. */
export class Topic {
  readonly #mean: Float32Array;
  readonly #square: number;

  constructor(vectors: Vector[]) {
    this.#mean = new Float32Array(vectors[0]?.length ?? 0);
    for (const vector of vectors)
      addTo(this.#mean, vector, 1 / (lengthOf(vector) * (vectors.length + SHRINKAGE)));
    this.#square = dot(this.#mean, this.#mean);
  }

  pointOf(vector: Vector): Point {
    const length = lengthOf(vector);
    const alongTopic = dot(this.#mean, vector) / length;
    return { vector, length, alongTopic, distance: Math.sqrt(1 - 2 * alongTopic + this.#square) };
  }

  /** Gives the cosine of the two, with the topic taken out of both. */
  closeness(one: Point, other: Point): number {
    const plain = dot(one.vector, other.vector) / (one.length * other.length);
    const centred = plain - one.alongTopic - other.alongTopic + this.#square;
    return centred / (one.distance * other.distance);
  }
}
