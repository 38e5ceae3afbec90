import { type KeyboardEvent, type ReactElement, useRef } from 'react';
import type { Note } from '#shared/review.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { RemoveButton } from '../../ui/Button.tsx';
import { Keys } from '../../ui/Keys.tsx';
import { formatTime } from '../../ui/time.ts';
import type { ReviewSession } from './use-review.ts';

function Byline({ author, at }: Pick<Note, 'author' | 'at'>): ReactElement {
  return (
    <span className="muted note-byline">
      {author && `${author} · `}
      {at ? <time dateTime={at}>{formatTime(at)}</time> : 'Came with the file'}
    </span>
  );
}

export function Notes({ notes, session }: { notes: Note[]; session: ReviewSession }): ReactElement {
  const input = useRef<HTMLTextAreaElement>(null);
  useCommands({
    note: () => input.current?.focus(),
    save: session.addNote,
    addNote: session.addNote,
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    session.addNote();
    // The next key is most likely a verdict.
    input.current?.blur();
  };
  return (
    <div className="stack review-section">
      <h2>Notes</h2>
      <div className="keyed-input">
        <textarea
          ref={input}
          aria-label="New note"
          placeholder="Add a note"
          value={session.note}
          onChange={(event) => session.typeNote(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {session.note === '' && <Keys keys="n" />}
      </div>
      <ul className="entries" aria-label="Notes">
        {notes.toReversed().map(({ pointer, text, author, at }) => (
          <li key={pointer}>
            <span>
              {text}
              <Byline author={author} at={at} />
            </span>
            <RemoveButton
              label="Remove this note"
              onClick={() => session.change({ removeNote: pointer })}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
