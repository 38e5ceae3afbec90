import { type ReactElement, useEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { textOf } from '#shared/conversation.ts';
import type { RecordDetail } from '#shared/records.ts';
import { CommandButton } from '../../app/shell/CommandButton.tsx';
import { focusMainTextIfLost } from '../../ui/text-focus.ts';
import { TurnView, type TurnViewProps } from '../conversation/TurnView.tsx';
import { CorrectionSides } from './CorrectionSides.tsx';
import { useCorrection } from './use-correction.ts';

/** The turn that holds a record's answer, whose text the reviewer can correct in place. */
export function CorrectableTurn({
  record,
  ...view
}: TurnViewProps & { record: RecordDetail }): ReactElement {
  const { turn } = view.step;
  const saved = record.review?.correction;
  const session = useCorrection(record, textOf(turn));
  const editor = useRef<HTMLTextAreaElement>(null);
  const isEditing = session.typed !== undefined;
  useEffect(() => {
    if (!isEditing) focusMainTextIfLost();
  }, [isEditing]);
  const edit = (): void => {
    // The very next key must land in the editor, where it would otherwise be a verdict.
    flushSync(session.open);
    editor.current?.focus();
  };
  const button = (
    <CommandButton
      command="correct"
      look="quiet"
      title="Write what the answer should have been"
      onClick={edit}
    >
      Correct
    </CommandButton>
  );
  const sides = (saved || isEditing) && (
    <CorrectionSides turn={turn} saved={saved} session={session} editor={editor} />
  );
  return <TurnView {...view} isNear action={button} inPlaceOfText={sides || undefined} />;
}
