// Notes, labels and interventions, which entries add and take away one at a time.
import { memoised } from '#shared/memoised.ts';
import type { Review } from '#shared/review.ts';
import { personOf } from '#shared/team.ts';
import { latestBy, type NewEntry, type Remark } from './entry.ts';

export type RemarkField = Remark['field'];
export type RemarkTexts = Record<RemarkField, string[]>;
export const REMARK_FIELDS: RemarkField[] = ['intervention', 'label', 'note'];

type NumberedText = Pick<Remark, 'text' | 'repeat'>;

export const remarkName = ({ text, repeat = 0 }: NumberedText): string => `${repeat} ${text}`;
const slotOf = (remark: Remark): string => `${remark.field} ${remarkName(remark)}`;

/** Tells apart the texts that stand more than once. */
export function numbered(texts: string[]): NumberedText[] {
  const counts = new Map<string, number>();
  return texts.map((text) => {
    const repeat = counts.get(text);
    counts.set(text, (repeat ?? 0) + 1);
    return { text, repeat };
  });
}

export function remarkTextsIn({ interventions, labels, notes }: Review): RemarkTexts {
  return {
    intervention: interventions.map(({ type, description }) => `${type} ${description}`),
    label: labels,
    note: notes.map(({ text }) => text),
  };
}

/** Gives the entries that turn the remarks of `before` into those of `after`. */
export function remarksBetween(
  before: RemarkTexts,
  after: RemarkTexts,
  answer: string,
): NewEntry<'remark'>[] {
  return REMARK_FIELDS.flatMap((field) => {
    const onlyIn = (some: string[], others: string[], isPresent: boolean): NewEntry<'remark'>[] => {
      const names = new Set(numbered(others).map(remarkName));
      return numbered(some)
        .filter((each) => each.text !== '' && !names.has(remarkName(each)))
        .map((each) => ({ type: 'remark', answer, field, ...each, isPresent }));
    };
    return [
      ...onlyIn(before[field], after[field], false),
      ...onlyIn(after[field], before[field], true),
    ];
  });
}

/** Gives each remark that stands, once for each reviewer who has made it. */
export function standingRemarks(remarks: Remark[]): Remark[] {
  const bySlot = new Map<string, Map<string, Remark>>();
  for (const remark of remarks) {
    const byPerson = memoised(bySlot, slotOf(remark), () => new Map<string, Remark>());
    if (remark.isPresent) byPerson.set(personOf(remark.reviewer), remark);
    else if (remark.isOnlyOwn) byPerson.delete(personOf(remark.reviewer));
    else byPerson.clear();
  }
  const standing = new Set(bySlot.values().flatMap((byPerson) => byPerson.values()));
  return remarks.filter((remark) => standing.has(remark));
}

/** Gives one entry for each remark that was ever made: those that are gone, then those that stand. */
export function resolveRemarks(remarks: Remark[]): Remark[] {
  const standing = latestBy(standingRemarks(remarks), slotOf);
  const slots = new Set(standing.map(slotOf));
  return [...latestBy(remarks, slotOf).filter((each) => !slots.has(slotOf(each))), ...standing];
}
