import { useSyncExternalStore } from 'react';

function subscribe(notify: () => void): () => void {
  document.addEventListener('selectionchange', notify);
  return () => document.removeEventListener('selectionchange', notify);
}

/** Gives a selection within one drawn text as it was written, so that it can be found there again. */
function asWritten(range: Range): string | undefined {
  const first = range.startContainer.parentElement;
  const last = range.endContainer.parentElement;
  const drawn = first?.closest<HTMLElement>('[data-written]');
  if (!drawn?.contains(last) || !first?.dataset.offset || !last?.dataset.offset) return undefined;
  return drawn.dataset.written?.slice(
    Number(first.dataset.offset) + range.startOffset,
    Number(last.dataset.offset) + range.endOffset,
  );
}

/** The record text that the reviewer has selected, within one pane. Empty when there is none. */
export function selectedText(): string {
  const selection = document.getSelection();
  if (!selection || selection.isCollapsed) return '';
  const [from, to] = [selection.anchorNode, selection.focusNode].map((node) =>
    (node instanceof Element ? node : node?.parentElement)?.closest('.quotable'),
  );
  if (!from || from !== to) return '';
  return (asWritten(selection.getRangeAt(0)) ?? selection.toString()).trim();
}

export function useSelectedText(): string {
  return useSyncExternalStore(subscribe, selectedText);
}

/** These hold what the model was given, in a conversation and in the pane of the prompt. */
const GIVEN = '[data-role]:not([data-role=assistant]), .prompt';

function selectedAnswer(): string {
  const node = document.getSelection()?.anchorNode;
  const isGiven = (node instanceof Element ? node : node?.parentElement)?.closest(GIVEN);
  return isGiven ? '' : selectedText();
}

/** It is empty for a selection in the prompt, since the model cannot have leaked what it did not write. */
export function useSelectedAnswer(): string {
  return useSyncExternalStore(subscribe, selectedAnswer);
}
