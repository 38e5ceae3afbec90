import type { KeyboardEvent, ReactElement, Ref } from 'react';
import { chordOf } from '../../app/commands/chord.ts';
import { commandInfo } from '../../app/commands/table.ts';
import { IS_MAC } from '../../ui/Keys.tsx';
import { Spans } from '../../ui/MarkedText.tsx';
import type { Mark } from '../../ui/segments.ts';
import type { CorrectionSession } from './use-correction.ts';

export const SAVE_KEYS = 'Mod+Enter';

interface CorrectionEditorProps {
  ref: Ref<HTMLTextAreaElement>;
  session: CorrectionSession;
  /** The marks belong to this text, which may be a few keys behind what is typed. */
  marked: { text: string; marks: Mark[] };
}

/** A text box cannot mark its words, so an invisible copy behind it carries the marks. */
export function CorrectionEditor({ ref, session, marked }: CorrectionEditorProps): ReactElement {
  const { text, marks } = marked;
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const chord = chordOf(event, IS_MAC);
    const saves = chord === 'Mod+ENTER' || chord === commandInfo('save').keys;
    const closes = chord === 'Escape' && !session.isUnsaved;
    if (!saves && !closes) return;
    event.preventDefault();
    session.save();
  };
  return (
    <div className="correction-editor">
      <div aria-hidden>
        <Spans text={text} range={{ start: 0, end: text.length }} marks={marks} />
      </div>
      <textarea
        ref={ref}
        aria-label="Corrected answer"
        value={session.typed}
        onChange={(event) => session.type(event.target.value)}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}
