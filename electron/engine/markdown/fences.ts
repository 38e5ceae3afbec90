// Frontmatter stands between two lines of exactly `---`. These find lines that were meant as one,
// since other tools pass over such frontmatter without a word.
import type { TextRange } from '#shared/text.ts';
import { errorAt, type Problem } from '../validation/problem.ts';

/** Editors turn hyphens into dashes, and a paste brings characters that cannot be seen. */
const NEAR_OPENING = /^[\s\p{Cf}]*(-{3}|[–—])[^\n]*(?=\n)/u;
const NEAR_CLOSING = /^(?!---$)(-{3,}|[–—][-–—]?)[\p{Zs}\p{Cf}\t]*$/mu;
const FIRST_CONTENT = /^[ \t]*([^\s#].*)/m;
const FIELD = /^["']?[\p{L}\d_-]+["']?:(\s|$)/u;

/** Finds what stands in the place of the opening line. A rule above ordinary prose is not that. */
export function mistypedOpening(text: string): TextRange | undefined {
  const opening = NEAR_OPENING.exec(text)?.[0];
  if (opening === undefined || opening === '---') return undefined;
  const rest = text.slice(opening.length);
  const startsWithField = FIELD.test(FIRST_CONTENT.exec(rest)?.[1] ?? '');
  const isFrontmatter = startsWithField && /^(type:|---|[–—])/m.test(rest);
  return isFrontmatter ? { start: 0, end: opening.length } : undefined;
}

export function mistypedClosing(head: string): TextRange | undefined {
  const found = NEAR_CLOSING.exec(head);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

export function fenceProblem(which: 'opening' | 'closing', range: TextRange): Problem {
  const message =
    which === 'opening'
      ? 'This frontmatter is not read, because the first line must be exactly "---", with no space or anything else before or after it.'
      : 'This line does not close the frontmatter. It must be exactly "---", with no space after it.';
  const fix = { title: 'Change to "---"', edits: [{ ...range, text: '---' }] };
  return { ...errorAt('syntax', message, range), fix };
}
