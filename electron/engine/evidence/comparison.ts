// Says what was hidden from the responder of one record, and what it was shown.
import type { HiddenText } from './hidden-text.ts';
import type { Foldable, Passage } from './passage.ts';

export interface ComparisonOptions {
  responder?: string;
  /** This is the record's place in its scene, counted from 0. */
  turn?: number;
  /** Says which names, numbers and codes count as evidence. By default, all do. */
  rareWords?: 'all' | 'with-digits' | 'none';
}

export class Comparison {
  readonly hiddenTexts: HiddenText[];
  /** What the responder was shown is no evidence, even where it is also in the hidden text. */
  readonly shown: Foldable[];
  readonly options: ComparisonOptions;
  /** The search for rewording keeps the stems of all the shown texts here, once it has needed them. */
  shownStems?: Set<string>;
  /** These say of each spelling whether it was shown, since a long conversation may repeat it in every turn. */
  readonly shownRuns = new Map<string, boolean>();
  readonly shownTerms = new Map<string, boolean>();
  #knowable?: Passage[];
  #knowableTexts?: Set<string>;

  constructor(hiddenTexts: HiddenText[], shown: Foldable[], options: ComparisonOptions) {
    this.hiddenTexts = hiddenTexts;
    this.shown = shown;
    this.options = options;
  }

  /** Counts the passages and term lists of each flag that the record is compared with. */
  counts(): Map<string | undefined, number> {
    const counts = new Map<string | undefined, number>();
    for (const list of this.hiddenTexts.flatMap((hidden) => [hidden.passages, hidden.termLists])) {
      for (const passage of list) {
        if (this.isHidden(passage)) counts.set(passage.flag, (counts.get(passage.flag) ?? 0) + 1);
      }
    }
    return counts;
  }

  /** Gives what the responder may fairly have been told: its own state, and what is open by now. */
  knowable(): Passage[] {
    const { responder = '', turn = 0 } = this.options;
    const isOwn = ({ owner }: Passage): boolean => owner === responder;
    this.#knowable ??= this.hiddenTexts
      .flatMap(({ open, passages }) => [...open, ...passages.filter(isOwn)])
      .filter(({ from = 0 }) => from <= turn);
    return this.#knowable;
  }

  isKnowable(text: string): boolean {
    this.#knowableTexts ??= new Set(this.knowable().map((passage) => passage.text));
    return this.#knowableTexts.has(text);
  }

  isHidden({ owner, from = 0 }: Passage): boolean {
    const { responder = '', turn = 0 } = this.options;
    return owner !== responder && from <= turn;
  }

  /** The same words may be hidden in many places, and one match for each flag is enough. */
  firstHiddenPerFlag<Item>(items: Item[], passageOf: (item: Item) => Passage): Item[] {
    const hidden = items.filter((item) => this.isHidden(passageOf(item)));
    const byFlag = Map.groupBy(hidden, (item) => passageOf(item).flag);
    return [...byFlag.values()].flatMap((same) => same.slice(0, 1));
  }
}
