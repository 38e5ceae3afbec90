import { distance } from 'fastest-levenshtein';

export function formatNumber(value: number): string {
  // The general way is slow, and its first use adds some ten milliseconds to a command.
  if (!Number.isSafeInteger(value)) return value.toLocaleString('en-US');
  return Math.abs(value) < 1000 ? String(value) : String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

/** Writes counts like "2 draft, 7 gold". */
export function describeCounts(counts: Record<string, number>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${formatNumber(count)} ${name}`)
    .join(', ');
}

export function listOf(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  if (items.length < 2) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  // The cut must not leave half a surrogate pair behind.
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

export function quote(text: string): string {
  return JSON.stringify(shorten(text, 100));
}

/** Turns `set_condition` into "Set condition". */
export function humanise(identifier: string): string {
  const words = identifier.replaceAll(/[_-]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Turns a name into part of a file's name. The result may be empty. */
export function slugOf(name: string): string {
  const withoutAccents = name.normalize('NFKD').replace(/\p{M}/gu, '');
  const words = withoutAccents.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return [...words.join('-').normalize()].slice(0, 48).join('');
}

const bare = (word: string): string =>
  word
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\s_-]/g, '');

/** Two neighbouring letters that have changed places are one slip. */
function slipsBetween(typed: string, meant: string): number {
  const slips = distance(typed, meant);
  if (slips !== 2) return slips;
  const at = typed.split('').findIndex((letter, index) => letter !== meant[index]);
  const swapped =
    typed.slice(0, at) + typed.charAt(at + 1) + typed.charAt(at) + typed.slice(at + 2);
  return swapped === meant ? 1 : 2;
}

/** Finds the one candidate that `typed` is probably a slip for, if there is exactly one. */
export function likelyMeant(typed: string, candidates: readonly string[]): string | undefined {
  const word = bare(typed);
  if (word.length > 100) return undefined;
  const tolerance = Math.min(2, Math.floor(word.length / 4));
  const distances = candidates.map((candidate) => slipsBetween(word, bare(candidate)));
  const nearest = Math.min(tolerance, ...distances);
  const matches = candidates.filter((_, index) => distances[index] === nearest);
  return matches.length === 1 ? matches[0] : undefined;
}

/** Gives the candidates that are most like `typed`. Those that hold it, or that it holds, come first. */
export function nearestTo(typed: string, candidates: readonly string[], count: number): string[] {
  const word = bare(typed).slice(0, 100);
  const remotenessOf = (other: string): number => {
    const overlaps = other.includes(word) || (other.length > 2 && word.includes(other));
    return distance(word, other) / Math.max(word.length, other.length) - Number(overlaps);
  };
  return candidates
    .toSorted((a, b) => remotenessOf(bare(a)) - remotenessOf(bare(b)))
    .slice(0, count);
}
