// Frontmatter stands between two lines of exactly `---`. These find lines that were meant as one,
// since other tools pass over such frontmatter without a word.
import { isObject } from '#shared/json/value.ts';
import type { TextRange } from '#shared/text.ts';
import { errorAt, type Problem } from '../validation/problem.ts';
import { readYaml } from './read-yaml.ts';

/** Editors turn hyphens into dashes, and a paste brings characters that cannot be seen. */
const NEAR_OPENING = /^([\s\p{Cf}]*(?:--|[–—])[-–—\p{Zs}\p{Cf}\t]*)([^\n]*)/u;
const NEAR_CLOSING = /^(?!---$)(-{3,}|[–—][-–—]?)[\p{Zs}\p{Cf}\t]*$/mu;
const ANY_CLOSING = /\n(?:---|(?:--|[–—]+)[\p{Zs}\p{Cf}\t]*$)/mu;
const FIRST_CONTENT = /^[ \t]*([^\s#].*)/m;
const FIELD = /:(\s|$)/;
const TYPE_FIELD = /^["']?type["']?[ \t]*:/m;

interface MistypedOpening {
  /** Holds the dashes and the space around them, and never a word. */
  range: TextRange;
  /** Words follow the dashes on their line. */
  hasWords: boolean;
  /** Holds what was meant as the frontmatter. */
  head: string;
}

const startsTypedFields = (head: string): boolean =>
  FIELD.test(FIRST_CONTENT.exec(head)?.[1] ?? '') && TYPE_FIELD.test(head);

/** A sentence with a colon is a mapping too, but between rules it has a blank line on each side. */
function holdsOnlyFields(head: string): boolean {
  if (head.includes('\n\n') && head.endsWith('\n')) return false;
  const { value, problems } = readYaml(head, '');
  return problems.length === 0 && isObject(value);
}

/** Finds what stands in the place of the opening line. A rule or a dash in prose is not that. */
export function mistypedOpening(text: string): MistypedOpening | undefined {
  const [line, dashes = '', words = ''] = NEAR_OPENING.exec(text) ?? [];
  if (line === undefined || line === '---') return undefined;
  const hasWords = words !== '';
  // A dash before words begins a quotation or a line of dialogue.
  if (hasWords && !dashes.includes('---')) return undefined;
  const rest = text.slice(FIELD.test(words) ? dashes.length : line.length);
  const [head = '', afterClosing] = rest.split(ANY_CLOSING, 2);
  const isFenced = afterClosing !== undefined && (!hasWords || words.startsWith('#'));
  const isFrontmatter = startsTypedFields(head) || (isFenced && holdsOnlyFields(head));
  return isFrontmatter ? { range: { start: 0, end: dashes.length }, hasWords, head } : undefined;
}

export function mistypedClosing(head: string): TextRange | undefined {
  const found = NEAR_CLOSING.exec(head);
  return found ? { start: found.index, end: found.index + found[0].length } : undefined;
}

function fenceProblem(message: string, range: TextRange, text: string): Problem {
  const fix = { title: 'Change to "---"', edits: [{ ...range, text }] };
  return { ...errorAt('syntax', message, range), fix };
}

/** The fix moves any words on the line to the next one. */
export function openingProblem({ range, hasWords }: MistypedOpening): Problem {
  const message =
    'This frontmatter is not read, because the first line must be exactly "---", with no space or anything else before or after it.';
  return fenceProblem(message, range, hasWords ? '---\n' : '---');
}

export function closingProblem(range: TextRange): Problem {
  const message =
    'This line does not close the frontmatter. It must be exactly "---", with no space after it.';
  return fenceProblem(message, range, '---');
}
