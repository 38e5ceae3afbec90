import { z } from 'zod';
import type { Json } from '../../json/value.ts';
import { listedOptions, optionNamed } from '../options.ts';
import type { QuestionType } from '../question-type.ts';

/** The best answers come first, and those that share a place are equal. */
export type Ranking = string[][];

function placesIn(given: Json): Json[][] {
  if (Array.isArray(given)) return given.map((place) => [place].flat() as Json[]);
  return String(given)
    .split('>')
    .map((place) => place.split('='));
}

/** An answer goes by its name, or by its number from the left. */
function answerNamed(given: Json, names: string[]): string | undefined {
  return (
    optionNamed(given, names) ?? (typeof given === 'object' ? undefined : names[Number(given) - 1])
  );
}

const describe = (ranking: Ranking): string => ranking.map((place) => place.join('=')).join('>');

export const ranking: QuestionType<Ranking> = {
  name: 'ranking',
  label: "Ranking of a record's answers",
  settings: [],
  control: 'order',
  stored: z.array(z.array(z.string())),
  read(given, _question, record) {
    const names = record.answerNames();
    const places = placesIn(given)
      .filter((place) => place.length > 0)
      .map((place) => place.map((each) => answerNamed(each, names) ?? '').sort());
    const ranked = places.flat();
    const isWhole = ranked.length === names.length && names.every((name) => ranked.includes(name));
    return isWhole && names.length > 1 ? places : undefined;
  },
  allowed(_question, record) {
    const names = record.answerNames();
    if (names.length < 2) return 'it on a record that has several answers';
    return `each of ${listedOptions(names, 'and')} once, the best first, as in ${names.join('>')}, with = for a tie`;
  },
  terms: (value) => [describe(value)],
  describe,
  comparison: 'nominal',
};
