// The question that keys act on is the one with the focus. The focus moves at once, with no wait for
// a write or a drawing, so that the next key always reaches the next question.
import { focusMainText } from '../../ui/text-focus.ts';

/** Beyond the last question there is one more stop, where a digit too many does no harm. */
const STOPS = '.question, .questions-end';

function focus(element: HTMLElement | null | undefined): void {
  element?.focus({ preventScroll: true });
  element?.closest(STOPS)?.scrollIntoView({ block: 'nearest' });
}

const enter = (stop: HTMLElement | null | undefined): void =>
  focus(stop?.querySelector('textarea') ?? stop);

export function moveAmongQuestions(by: 1 | -1): void {
  const current = document.activeElement?.closest<HTMLElement>(STOPS);
  const stops = [...(current?.closest('.questions')?.querySelectorAll<HTMLElement>(STOPS) ?? [])];
  if (current) enter(stops[stops.indexOf(current) + by]);
}

const questionWith = (id: string): HTMLElement | null =>
  document.querySelector(`.review-panel [data-question="${CSS.escape(id)}"]`);

export const goToQuestion = (id: string): void => enter(questionWith(id));

/** It stays out of a text box, where the reviewer's next key would be typed into the answer. */
export const pointAtQuestion = (id: string): void => focus(questionWith(id));

/** Keeps the focus in the question when the control that has it is done, or is about to go. */
export const focusQuestionOf = (inside: Element): void =>
  inside.closest<HTMLElement>('.question')?.focus({ preventScroll: true });

export function moveAmongOptions(question: HTMLElement, by: 1 | -1): void {
  const options = [...question.querySelectorAll<HTMLElement>('.option')];
  const focused = options.findIndex((each) => each.contains(document.activeElement));
  const at = focused === -1 ? options.findIndex((each) => each.ariaPressed === 'true') : focused;
  focus(options.at(at === -1 && by === -1 ? -1 : (at + by) % options.length));
}

/** Gives the keys back to the record, where digits are flags and arrows scroll. */
export function leaveQuestions(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  focusMainText();
}
