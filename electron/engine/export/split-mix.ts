// Counts what each split is made of, so that a lopsided one is seen before anybody trains on it.
import { memoised } from '#shared/memoised.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import type { ExportSummary, SplitMix } from '#shared/training.ts';
import { shorten } from '#shared/wording.ts';
import type { Plan } from './recipe.ts';
import type { ExportRow } from './row.ts';
import type { RowValues } from './row-values.ts';

/** Answers are labels while they are this short, and there are no more different ones than this. */
const LABEL_LENGTH = 40;
const MOST_ANSWERS = 20;
const SHOWN_LABELS = 6;
const OTHERS = '(others)';

interface SplitRows {
  labels: Map<string, number>;
  lengths: number[];
}

export class SplitMixes {
  readonly #values: RowValues;
  readonly #bySplit = new Map<string, SplitRows>();
  readonly #totals = new Map<string, number>();
  readonly #isChosen: boolean;
  /** Names the column that the labels come from, while there is one. */
  #by: string | undefined;

  constructor({ recipe, format }: Plan, values: RowValues) {
    this.#values = values;
    this.#isChosen = recipe.stratify !== undefined;
    this.#by = recipe.stratify ?? (format.takes === 'labelled' ? 'label' : 'answer');
  }

  add(row: ExportRow, length: number): void {
    const split = memoised(
      this.#bySplit,
      row.split,
      (): SplitRows => ({ labels: new Map(), lengths: [] }),
    );
    split.lengths.push(length);
    if (this.#by === undefined) return;
    const label = this.#labelOf(row, this.#by);
    const shown = shorten(withoutSecrets(label), LABEL_LENGTH);
    for (const counts of [split.labels, this.#totals])
      counts.set(shown, (counts.get(shown) ?? 0) + 1);
    if (!this.#isChosen && (label.length > LABEL_LENGTH || this.#totals.size > MOST_ANSWERS))
      this.#by = undefined;
  }

  /** `bins` are those of all rows' lengths. */
  summary(bins: ExportSummary['lengths']): SplitMix {
    const common = [...this.#totals].sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1));
    const shown = common.length > SHOWN_LABELS ? SHOWN_LABELS - 1 : SHOWN_LABELS;
    const repeats = (common[0]?.[1] ?? 0) > 1;
    const by = this.#isChosen || repeats ? this.#by : undefined;
    const labels = by === undefined ? [] : common.slice(0, shown).map(([label]) => label);
    const hasOthers = labels.length > 0 && labels.length < common.length;
    const splits = [...this.#bySplit].map(([name, { labels: counted, lengths }]) => {
      const counts = labels.map((label) => counted.get(label) ?? 0);
      const others = counts.reduce((left, count) => left - count, lengths.length);
      return {
        name,
        rows: lengths.length,
        labels: hasOthers ? [...counts, others] : counts,
        lengths: bins.map(
          ({ from, upTo }) => lengths.filter((each) => each >= from && each <= upTo).length,
        ),
      };
    });
    splits.sort((a, b) => b.rows - a.rows || (a.name < b.name ? -1 : 1));
    return { by, labels: hasOthers ? [...labels, OTHERS] : labels, splits };
  }

  #labelOf({ members: [own] }: ExportRow, by: string): string {
    if (this.#isChosen) return this.#values.of(own, by).join(', ') || '(none)';
    return by === 'label' ? String(own.isGood) : own.example.prose().trim().toLowerCase();
  }
}
