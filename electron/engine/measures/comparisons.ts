// Turns what several people said of the same records into figures, each with a reason where it is undefined.
import type { Agreement, Comparison } from '#shared/agreement.ts';
import { memoised } from '#shared/memoised.ts';
import { personOf } from '#shared/team.ts';
import { cohenKappa, krippendorffAlpha, ordinalAlpha } from './agreement.ts';
import { Multiset } from './multiset.ts';

/** What one person said of one record. */
export interface Said {
  name: string;
  answer: string;
}

/** Has what two sides said of each record that they share. */
export type AnswerPairs = Multiset<[string, string]>;

const CHANCE = 'so chance alone explains the agreement.';

export function compare(answers: AnswerPairs): Comparison {
  const kappa = cohenKappa(answers);
  const whyUndefined =
    answers.size === 0
      ? 'They have answered no record in common.'
      : `Both always gave the same one answer, ${CHANCE}`;
  return {
    records: answers.size,
    agreed: answers.filter(([one, other]) => one === other).size,
    kappa,
    ...(kappa === null && { whyUndefined }),
  };
}

function whyNoAlpha(units: Multiset<Said[]>): string {
  if (units.distinct.some(({ length }) => length > 1))
    return `Everybody always gave the same one answer, ${CHANCE}`;
  const people = new Set(units.distinct.flat().map(({ name }) => personOf(name)));
  if (people.size === 0) return 'No person has given an answer of their own.';
  return people.size === 1
    ? 'Only one person has answered.'
    : 'No record has been answered by two people.';
}

/** Each unit has what people said of one record. Ordinal answers are numbers. */
export function alphaOf(
  units: Multiset<Said[]>,
  isOrdinal: boolean,
): Pick<Agreement, 'records' | 'alpha' | 'whyUndefined' | 'isOrdinal'> {
  const answers = units.map((unit) => unit.map(({ answer }) => answer));
  const alpha = isOrdinal
    ? ordinalAlpha(answers.map((unit) => unit.map(Number)))
    : krippendorffAlpha(answers);
  return {
    records: units.filter(({ length }) => length > 1).size,
    alpha,
    ...(alpha === null && { whyUndefined: whyNoAlpha(units) }),
    isOrdinal,
  };
}

interface PairOfPeople {
  reviewers: [string, string];
  answers: AnswerPairs;
}

/** Gives each two people who share a record, in the order of their names. */
export function pairsIn(units: Multiset<Said[]>): PairOfPeople[] {
  const pairs = new Map<string, PairOfPeople>();
  for (const [unit, count] of units) {
    const sorted = unit.toSorted((a, b) => (personOf(a.name) < personOf(b.name) ? -1 : 1));
    for (const [index, one] of sorted.entries()) {
      for (const other of sorted.slice(index + 1)) {
        const first = (): PairOfPeople => ({
          reviewers: [one.name, other.name],
          answers: new Multiset(),
        });
        const pair = memoised(pairs, personOf(`${one.name}\n${other.name}`), first);
        pair.answers.add([one.answer, other.answer], count);
      }
    }
  }
  return [...pairs].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, pair]) => pair);
}
