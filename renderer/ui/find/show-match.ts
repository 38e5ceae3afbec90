// Marks matches without changing the page, and scrolls to the current one.
import { type PageMatches, rangeOfMatch } from './page-text.ts';

/** Only this many on each side of the current match are marked, since a huge record can have millions. */
const MARKED_AROUND = 1000;
/** A side's title sticks to the top of a pair, and would cover a match at the very edge. */
const MARGIN = 36;
/** Text that comes into view is laid out or drawn only then, which can move the match again. */
const SETTLING_FRAMES = 6;

export function markMatches(matches: PageMatches, current: number): void {
  const others = new Highlight();
  const marked = new Highlight();
  const last = Math.min(matches.places.length - 1, current + MARKED_AROUND);
  for (let at = Math.max(0, current - MARKED_AROUND); at <= last; at += 1) {
    const range = rangeOfMatch(matches, at);
    if (range) (at === current ? marked : others).add(range);
  }
  CSS.highlights.set('found', others).set('found-current', marked);
}

export function unmarkMatches(): void {
  CSS.highlights.delete('found');
  CSS.highlights.delete('found-current');
}

const scrolls = (element: Element): boolean =>
  /auto|scroll/.test(getComputedStyle(element).overflow);

/** A range has no `scrollIntoView`, and its element may be many screens long. */
function scrollOnce(range: Range): void {
  for (let area = range.startContainer.parentElement; area; area = area.parentElement) {
    if (!scrolls(area)) continue;
    const match = range.getClientRects()[0];
    if (!match) return;
    const { top, bottom, left, right, height, width } = area.getBoundingClientRect();
    if (match.top < top + MARGIN || match.bottom > bottom)
      area.scrollTop += match.top - top - height / 2;
    if (match.left < left || match.right > right) area.scrollLeft += match.left - left - width / 2;
  }
}

/** Gives the function that stops it. */
export function scrollToMatch(match: StaticRange): () => void {
  const range = new Range();
  range.setStart(match.startContainer, match.startOffset);
  range.setEnd(match.endContainer, match.endOffset);
  let frame = 0;
  const scroll = (framesLeft: number): void => {
    scrollOnce(range);
    if (framesLeft > 0) frame = requestAnimationFrame(() => scroll(framesLeft - 1));
  };
  scroll(SETTLING_FRAMES);
  return () => cancelAnimationFrame(frame);
}
