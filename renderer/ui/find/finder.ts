// Keeps the matches of some words up to date while the page changes, and moves among them.
import { findInPage, firstMatchFrom, type PageMatches, rangeOfMatch } from './page-text.ts';
import { reveal } from './Revealable.tsx';
import { markMatches, scrollToMatch, unmarkMatches } from './show-match.ts';

export interface FindResult {
  count: number;
  /** The first match is 0. */
  current: number;
}

export class Finder {
  readonly #root: Element;
  readonly #words: string;
  readonly #report: (result: FindResult) => void;
  readonly #observer = new MutationObserver(() => this.#findAgain());
  #matches: PageMatches;
  #current = 0;
  #stopScrolling?: () => void;

  constructor(root: Element, words: string, report: (result: FindResult) => void) {
    this.#root = root;
    this.#words = words;
    this.#report = report;
    this.#matches = findInPage(root, words);
    this.#observer.observe(root, { subtree: true, childList: true, characterData: true });
  }

  get currentRange(): StaticRange | undefined {
    return rangeOfMatch(this.#matches, this.#current);
  }

  /** Goes to the first match in or after an element, or else to the first of all. */
  startAt(element: Element | null): void {
    this.#goTo(element ? Math.max(0, firstMatchFrom(this.#matches, element)) : 0);
  }

  move(by: 1 | -1): void {
    const { length } = this.#matches.places;
    if (length > 0) this.#goTo((this.#current + by + length) % length);
  }

  stop(): void {
    this.#observer.disconnect();
    this.#stopScrolling?.();
    unmarkMatches();
  }

  #goTo(at: number): void {
    this.#current = at;
    this.#stopScrolling?.();
    if (this.currentRange) reveal(this.currentRange.startContainer);
    // Revealing may have changed the page, and the observer has not been called yet.
    if (this.#observer.takeRecords().length > 0) this.#findAgain();
    else this.#show();
    this.#stopScrolling = this.currentRange && scrollToMatch(this.currentRange);
  }

  /** The current match stays the same one, if it is still there. */
  #findAgain(): void {
    const before = this.currentRange;
    this.#matches = findInPage(this.#root, this.#words);
    const at = before?.startContainer.isConnected
      ? firstMatchFrom(this.#matches, before.startContainer, before.startOffset)
      : this.#current;
    this.#current = Math.max(0, Math.min(at, this.#matches.places.length - 1));
    this.#show();
  }

  #show(): void {
    markMatches(this.#matches, this.#current);
    this.#report({ count: this.#matches.places.length, current: this.#current });
  }
}
