// The manual's page of terms is also what explains a word on screen, so the two cannot disagree.
import page from '../../../docs/terms.md?raw';

export interface Term {
  name: string;
  meaning: string;
  /** Holds the name, and the other names that the page gives, as `plainWords` spells them. */
  spellings: string[];
}

/** Spells a label in small letters and in the singular, with a space on both sides of each word. */
function plainWords(text: string): string {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const singular = (word: string): string => word.replace(/(?<=ch|ss)es$|(?<!s)s$/, '');
  return ` ${words.map(singular).join(' ')} `;
}

const withoutMarkdown = (text: string): string =>
  text.replace(/\[(.*?)\]\(.*?\)/g, '$1').replace(/[`*]/g, '');

/** A row of the page is `| **Name**, other name | Meaning |`. */
export const TERMS: Term[] = Array.from(
  page.matchAll(/^\| \*\*(.+?)\*\*(.*?) \| (.+) \|$/gm),
  ([, name = '', others = '', meaning = '']) => ({
    name,
    meaning: withoutMarkdown(meaning),
    spellings: `${name}${others}`.split(',').map(plainWords),
  }),
);

const LONGEST_FIRST = TERMS.flatMap((term) =>
  term.spellings.map((spelling) => ({ spelling, term })),
).toSorted((a, b) => b.spelling.length - a.spelling.length);

/** A word counts for the longest term that it is part of, so "Creation record" is not also a "Record". */
export function termsIn(label: string): Term[] {
  let rest = plainWords(label);
  const found = new Set<Term>();
  for (const { spelling, term } of LONGEST_FIRST) {
    if (!rest.includes(spelling)) continue;
    found.add(term);
    rest = rest.replaceAll(spelling, ' - ');
  }
  return [...found];
}
