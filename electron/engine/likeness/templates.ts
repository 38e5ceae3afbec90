// Finds the words that many prompts have in common, such as an instruction. Sharing those makes two
// rows no more alike.
import { runsOf, type Wording } from './wording.ts';

/** Templates are learnt from this many distinct prompts, so one in under 0.2% of rows may be missed. */
export const TEMPLATE_SAMPLE = 5000;
/** Shorter runs, such as "one of the", are common in any text. */
const RUN_WORDS = 5;
const MOST_SHARERS = 10;
const SLOT_BITS = 24;

/** Gives the most prompts that may share something of their own. Among few, that is half of them. */
export function mostSharers(prompts: number): number {
  return Math.max(2, Math.min(MOST_SHARERS, prompts / 2));
}

const slotOf = (run: number): number => run >>> (32 - SLOT_BITS);

export class Templates {
  /** Counts the prompts that have each run. A few runs share a slot, which a Map would not fit. */
  readonly #counts = new Uint8Array(2 ** SLOT_BITS);
  readonly #learnt = new Set<number | undefined>();

  /** Prompts with the same words count as one. Their order plays no part. */
  learn({ words }: Wording): void {
    const [whole] = runsOf(words, words.length);
    if (this.#learnt.has(whole)) return;
    this.#learnt.add(whole);
    for (const slot of new Set(runsOf(words, RUN_WORDS).map(slotOf)))
      this.#counts[slot] = Math.min(255, (this.#counts[slot] as number) + 1);
  }

  /** Gives the pairs that lie in no run which many prompts have. */
  ownPairsOf({ words, pairs }: Wording): Int32Array {
    const most = mostSharers(this.#learnt.size);
    const runs = runsOf(words, RUN_WORDS);
    const own: number[] = [];
    let templateEnd = 0;
    for (let at = 0; at < pairs.length; at += 1) {
      const sharers = at < runs.length ? (this.#counts[slotOf(runs[at] as number)] as number) : 0;
      if (sharers > most) templateEnd = at + RUN_WORDS - 1;
      if (at >= templateEnd) own.push(pairs[at] as number);
    }
    return new Int32Array(own);
  }
}
