// A stored decision names its match by the matched words. Earlier releases folded and cut some
// matches differently, and what reviewers decided about those still holds.
import type { Hit, HitSource } from '#shared/evidence.ts';
import type { TextRange } from '#shared/text.ts';
import { plainFormOf } from './fold.ts';
import { type FoldedText, foldForMatching } from './folded-text.ts';
import { MIN_WORDS } from './hidden-text.ts';

/** Ids were made from letters without any mark or sign, and with each variant as it was typed. */
export function bareLetters(text: string): string {
  return Array.from(text, plainFormOf)
    .join('')
    .replace(/[^\p{L}\p{N}]/gu, '');
}

const AROUND = 200;

/** A name or a number took in the letters of any script that stood against it. */
function withLettersAround(text: string, { start, end }: TextRange): string[] {
  const before = text.slice(Math.max(0, start - AROUND), start).split(/[^\p{L}\p{N}\p{M}]/u);
  const after = text.slice(end, end + AROUND);
  const upToEnd = before.at(-1) + text.slice(start, end);
  return [/^[\p{L}\p{N}\p{M}]*/u, /^[\p{L}\p{N}]*\p{M}*/u].map(
    (letters) => upToEnd + letters.exec(after)?.[0],
  );
}

/** A run ended at an Arabic word that the passage spells with another variant of a letter. */
function runsSpelledAlike(text: string, { excerpt, inExcerpt }: HitSource): string[] {
  const hidden = excerpt.slice(inExcerpt.start, inExcerpt.end);
  if (!/\p{sc=Arabic}/u.test(text)) return [];
  const copy = foldForMatching(text);
  const original = foldForMatching(hidden);
  const runs: string[] = [];
  let first = 0;
  let inOriginal = 0;
  for (let unit = 0; unit <= copy.units && copy.length === original.length; unit += 1) {
    while (original.at(inOriginal) < copy.at(unit)) inOriginal += 1;
    const isAlike =
      unit < copy.units &&
      (original.at(inOriginal) !== copy.at(unit) ||
        bareWord(copy, unit) === bareWord(original, inOriginal));
    if (isAlike) continue;
    const { start, end } = copy.rangeOf({ first, last: unit });
    if (unit - first >= MIN_WORDS) runs.push(text.slice(start, end));
    first = unit + 1;
  }
  return runs;
}

function bareWord(text: FoldedText, unit: number): string {
  const { start, end } = text.rangeOf({ first: unit, last: unit + 1 });
  return bareLetters(text.written.slice(start, end));
}

/** Gives the words by which a decision may name this match. `field` is the text that holds it. */
export function quotesOf({ detector, text, range, source }: Hit, field: string): string[] {
  if (detector === 'term') return [text, text.replace(/^\.|[\\+#*＋＃♯]{1,8}$/g, '')];
  if (source && detector === 'rare-word') {
    const inSource = withLettersAround(source.excerpt, source.inExcerpt);
    return [text, ...withLettersAround(field, range), ...inSource];
  }
  return [text, ...(source ? runsSpelledAlike(text, source) : [])];
}
