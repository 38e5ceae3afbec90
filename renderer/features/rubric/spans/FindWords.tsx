// Selects a span's words by typing them, which is quicker than the arrows in a long record.
import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { focusQuestionOf } from '../question-focus.ts';
import { matchesOf } from './cursor.ts';
import { useSpanMarking } from './SpanMarks.tsx';

export function FindWords({ onDone }: { onDone(): void }): ReactElement {
  const { texts, setCursor } = useSpanMarking();
  const [{ words, at, count }, setFound] = useState({ words: '', at: 0, count: 0 });
  const find = (typed: string, wanted: number): void => {
    const matches = matchesOf(texts, typed);
    const { length } = matches;
    const index = length > 0 ? (wanted + length) % length : 0;
    setFound({ words: typed, at: index, count: length });
    setCursor(matches[index]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'ArrowDown') find(words, at + 1);
    else if (event.key === 'ArrowUp') find(words, at - 1);
    else if (event.key === 'Enter' || event.key === 'Escape') focusQuestionOf(event.currentTarget);
    else return;
    event.preventDefault();
  };
  return (
    <div className="row find-words">
      <input
        // biome-ignore lint/a11y/noAutofocus: it appears because the reviewer has asked to type in it
        autoFocus
        dir="auto"
        aria-label="Find words to mark"
        placeholder="Type the words, then Enter"
        value={words}
        onChange={(event) => find(event.target.value, 0)}
        onKeyDown={onKeyDown}
        onBlur={onDone}
      />
      <span className="muted">{words && (count > 0 ? `${at + 1} of ${count}` : 'None')}</span>
    </div>
  );
}
