// A screen may have one main text, such as the answer that is being judged. The focus rests there,
// so that the arrows and Space scroll it.

export const TEXT_BOX = 'input:not([type=checkbox], [type=radio]), textarea';

/** In a conversation, the focus goes to the current turn, which in a pair is at first the chosen one. */
export function focusScrollArea(area: Element | null | undefined): void {
  const target = area?.querySelector('article[aria-current=true]') ?? area;
  if (target instanceof HTMLElement) target.focus({ preventScroll: true });
}

/** Tells whether the screen has a main text. */
export function focusMainText(): boolean {
  const area = document.querySelector('[data-main-text]');
  focusScrollArea(area);
  return area !== null;
}

/** The focus is lost when what had it has been removed, or has given it up. */
export function focusMainTextIfLost(): void {
  if (document.activeElement === document.body) focusMainText();
}
