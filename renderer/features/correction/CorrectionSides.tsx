import './correction.css';
import { PenLine } from 'lucide-react';
import { type ReactElement, type Ref, use, useDeferredValue, useMemo } from 'react';
import { partsOf, type Turn, textOf } from '#shared/conversation.ts';
import { CORRECTION_POINTER, type Correction, withPlainLineEnds } from '#shared/corrections.ts';
import type { TextRange } from '#shared/text.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { MarkedText } from '../../ui/MarkedText.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import type { Mark } from '../../ui/segments.ts';
import { ShownRecord } from '../conversation/shown-record.ts';
import { marksInItem } from '../evidence/marks.ts';
import { CorrectionEditor, SAVE_KEYS } from './CorrectionEditor.tsx';
import type { CorrectionSession } from './use-correction.ts';
import { wordDifference } from './word-difference.ts';

const marksOf = (ranges: TextRange[], className: string): Mark[] =>
  ranges.map((range) => ({ ...range, className }));

function Actions({ session }: { session: CorrectionSession }): ReactElement {
  if (session.typed === undefined) {
    return (
      <Button small look="quiet" className="push" onClick={session.withdraw}>
        Withdraw the correction
      </Button>
    );
  }
  return (
    <>
      <Button small look="quiet" className="push" onClick={session.discard}>
        Discard
      </Button>
      <Button small look="primary" keys={SAVE_KEYS} onClick={session.save}>
        Save
      </Button>
    </>
  );
}

interface CorrectionSidesProps {
  turn: Turn;
  saved?: Correction;
  session: CorrectionSession;
  editor: Ref<HTMLTextAreaElement>;
}

/** The model's words beside their correction, each with the words that the other lacks marked. */
export function CorrectionSides(props: CorrectionSidesProps): ReactElement {
  const { turn, saved, session, editor } = props;
  const { hits } = use(ShownRecord);
  const isEditing = session.typed !== undefined;
  const written = useMemo(() => withPlainLineEnds(textOf(turn)), [turn]);
  const text = useDeferredValue(withPlainLineEnds(session.typed ?? saved?.text ?? ''));
  const { removed, added } = useMemo(() => wordDifference(written, text), [written, text]);
  const inWritten = partsOf([turn], 'text').flatMap(({ pointer }) =>
    marksInItem(hits, '', pointer, written),
  );
  const inCorrection = marksInItem(hits, '', CORRECTION_POINTER, text);
  return (
    <div className="correction">
      <section aria-label="The model's words">
        <div className="row correction-title">The model wrote</div>
        {written === '' && <p className="muted">No words</p>}
        <MarkedText text={written} marks={[...marksOf(removed, 'removed'), ...inWritten]} />
      </section>
      <section aria-label="Correction">
        <div className="row correction-title">
          <PenLine aria-hidden />
          <strong className="truncate">
            {isEditing || !saved?.reviewer ? 'Correction' : `Corrected by ${saved.reviewer}`}
          </strong>
          {session.isUnsaved && <Badge tone="warning">Not saved</Badge>}
          <Actions session={session} />
        </div>
        <Refusal error={session.refusal} />
        {!isEditing && text === '' && <p className="muted">No words</p>}
        {isEditing ? (
          <CorrectionEditor
            ref={editor}
            session={session}
            marked={{ text, marks: marksOf(added, 'added') }}
          />
        ) : (
          <MarkedText text={text} marks={[...marksOf(added, 'added'), ...inCorrection]} />
        )}
      </section>
    </div>
  );
}
