// Finds the terms in the screen's own labels. What a record or a rubric says is left alone.
import { type Term, termsIn } from './terms.ts';

const LABELS =
  'h2, h3, th, dt, legend, summary, label, button, .badge, .field-label, [role=columnheader]';
const USERS_TEXT = '.markdown, .question, .monaco-editor, .start, .workspace-button, .view';
/** Anything longer is a sentence, which explains itself. */
const LONGEST_LABEL = 48;

/** A label may hold its control, or a count, after its words. */
function firstWordsOf(label: Element): string {
  const texts = document.createNodeIterator(label, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode())
    if (/\p{L}{2}/u.test(node.textContent ?? '')) return node.textContent ?? '';
  return '';
}

export function termsOfLabel(label: Element): Term[] {
  const words = label.closest(USERS_TEXT) ? '' : firstWordsOf(label);
  return words.length > LONGEST_LABEL ? [] : termsIn(words);
}

export function labelAround(target: EventTarget | null): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(LABELS) : null;
}

export function termsOnScreen(): Term[] {
  const labels = [...document.querySelectorAll(`main :is(${LABELS}), nav :is(${LABELS})`)];
  const terms = new Set(labels.flatMap(termsOfLabel));
  return [...terms].toSorted((a, b) => a.name.localeCompare(b.name));
}
