// Normalises a text by steps, and keeps the way back from a place in the result to the original.
import { inUnicodeForm, type TextRange } from '#shared/text.ts';

export type Substitution = [pattern: RegExp, replace: (found: string) => string];

/** Holds a text, with the range of the original that each of its units came from. */
interface TracedText {
  text: string;
  starts: number[];
  ends: number[];
}

/** Letter by letter keeps offsets exact. The second step joins what composes across letters. */
export function unicodeSteps(form: 'NFC' | 'NFKC'): Substitution[] {
  const normalise = (text: string): string => inUnicodeForm(text, form);
  return [
    [/\P{M}\p{M}+|\P{ASCII}/gu, normalise],
    [/\P{ASCII}+/gu, normalise],
  ];
}

export const QUOTATION_MARK_STEPS: Substitution[] = [
  [/[‘’‚‛]/g, () => "'"],
  [/[“”„‟]/g, () => '"'],
];

export const WHITE_SPACE_STEPS: Substitution[] = [
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these four as white space
  [/[\p{White_Space}\x1C-\x1F]+/gu, () => ' '],
  [/^ | $/g, () => ''],
];

export function normalised(text: string, steps: Substitution[]): string {
  return steps.reduce((result, [pattern, replace]) => result.replace(pattern, replace), text);
}

function traceStep(from: TracedText, [pattern, replace]: Substitution): TracedText {
  const starts: number[] = [];
  const ends: number[] = [];
  let copied = 0;
  const copyUpTo = (end: number): void => {
    for (; copied < end; copied += 1) {
      starts.push(from.starts[copied] ?? 0);
      ends.push(from.ends[copied] ?? 0);
    }
  };
  for (const { 0: found, index } of from.text.matchAll(pattern)) {
    const replacement = replace(found);
    if (replacement === found) continue;
    copyUpTo(index);
    copied = index + found.length;
    for (let unit = 0; unit < replacement.length; unit += 1) {
      starts.push(from.starts[index] ?? 0);
      ends.push(from.ends[copied - 1] ?? 0);
    }
  }
  if (copied === 0) return from;
  copyUpTo(from.text.length);
  return { text: from.text.replace(pattern, replace), starts, ends };
}

/** Gives the function that takes a range of the normalised text to its range in `text`. */
export function tracer(text: string, steps: Substitution[]): (range: TextRange) => TextRange {
  const offsets = Array.from({ length: text.length }, (_, index) => index);
  const original = { text, starts: offsets, ends: offsets.map((start) => start + 1) };
  const { starts, ends } = steps.reduce(traceStep, original);
  return ({ start, end }) => ({ start: starts[start] ?? 0, end: ends[end - 1] ?? 0 });
}
