// The hidden passages that come closest to the answer, so that nobody has to hold them all in mind.
import './evidence.css';
import { type ReactElement, useEffect, useState } from 'react';
import { type NearPassage, quotingNote } from '#shared/evidence.ts';
import type { Choice } from '#shared/kinds.ts';
import type { RecordDetail } from '#shared/records.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { commandInfo } from '../../app/commands/table.ts';
import { useKind } from '../../app/session.ts';
import { toastError } from '../../app/toasts.ts';
import { announce, sendReview } from '../../app/writes.ts';
import { Button } from '../../ui/Button.tsx';
import { MarkedText } from '../../ui/MarkedText.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { type Extract, extractOf } from './extract.ts';
import { SourceLink } from './HitCard.tsx';
import { MeaningNote } from './MeaningNote.tsx';
import { useNearest } from './use-nearest.ts';
import { useSelectedAnswer } from './use-selected-text.ts';

const FLAG_COMMANDS = ['flagClosest1', 'flagClosest2', 'flagClosest3'] as const;
/** Their keys are the last three digits, which a longer checklist needs for itself. */
const MOST_FLAGS_FOR_KEYS = 6;
/** A selection that is being dragged is not looked up at every letter. */
const SETTLE_MS = 40;
/** Of a longer text, only the stretch with most shared words is shown until the rest is asked for. */
const EXTRACT_LENGTH = 160;

function useSettledSelection(): string {
  const selected = useSelectedAnswer();
  const [settled, setSettled] = useState(selected);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(selected), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [selected]);
  return settled;
}

async function flagPair({ key, id }: RecordDetail, flag: Choice, near: NearPassage): Promise<void> {
  const { label, path } = near.source;
  const addNote = [
    quotingNote(flag.label, near.text),
    `The quoted sentence is close to ${label}.${path ? ` See ${path}.` : ''}`,
  ];
  document.getSelection()?.removeAllRanges();
  await sendReview(key, () => ({ flag: [flag.id], addNote })).then(
    (result) => announce(result, id),
    toastError,
  );
}

function WithSharedWords({
  text,
  ranges,
  className,
}: Extract & { className: string }): ReactElement {
  const marks = ranges.map((range) => ({ ...range, className: 'shared' }));
  return <MarkedText className={className} text={text} marks={marks} />;
}

interface PairProps {
  near: NearPassage;
  /** It is absent where the record has no such flag, or the pair is flagged already. */
  onFlag?(): void;
  flag: Choice | undefined;
  keys: string | undefined;
}

function Pair({ near, flag, keys, onFlag }: PairProps): ReactElement {
  const { source, text, sharedInPassage, sharedInText, score } = near;
  const [isWhole, setWhole] = useState(false);
  const length = isWhole ? Number.POSITIVE_INFINITY : EXTRACT_LENGTH;
  const answer = extractOf({ text, ranges: sharedInText }, length);
  const passage = extractOf({ text: source.excerpt, ranges: sharedInPassage }, length);
  const isCut = answer.text !== text || passage.text !== source.excerpt;
  return (
    <li className="closest-pair">
      <WithSharedWords {...answer} className="closest-answer" />
      <WithSharedWords {...passage} className="hidden-passage" />
      <div className="row">
        {flag && (
          <Button
            small
            keys={onFlag && keys}
            disabled={!onFlag}
            // The press must not take the selection away before the click.
            onMouseDown={(event) => event.preventDefault()}
            onClick={onFlag}
          >
            {onFlag ? 'Flag' : 'Flagged'}: {flag.label}
          </Button>
        )}
        {(isCut || isWhole) && (
          <Button small look="quiet" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
            {isWhole ? 'Less' : 'More'}
          </Button>
        )}
        <SourceLink source={source} />
        <span className="muted push closest-score" title={`How close it is to ${source.label}`}>
          {score.toFixed(2)}
        </span>
      </div>
    </li>
  );
}

export function ClosestPassages({ record }: { record: RecordDetail }): ReactElement {
  const selection = useSettledSelection() || undefined;
  const { data, error } = useNearest(record, selection);
  const meaning = record.leaks?.meaning;
  const checklist = useKind(record.kind)?.vocabulary?.checklist ?? [];
  const pairs = (data?.passages ?? []).map((near, index): PairProps => {
    const flag = checklist.find(({ id }) => id === near.flag);
    const isFlagged =
      record.review?.flags.includes(near.flag) &&
      record.review.notes.some(({ text }) => text === quotingNote(flag?.label ?? '', near.text));
    const command = checklist.length <= MOST_FLAGS_FOR_KEYS ? FLAG_COMMANDS[index] : undefined;
    const onFlag = flag && !isFlagged ? () => void flagPair(record, flag, near) : undefined;
    return { near, flag, onFlag, keys: command && commandInfo(command).keys };
  });
  useCommands(
    Object.fromEntries(
      FLAG_COMMANDS.map((id, index) => [id, pairs[index]?.keys ? pairs[index].onFlag : undefined]),
    ),
  );
  return (
    <div className="fill">
      <div className="pane-header">
        <h2>Closest hidden passages</h2>
        <span className="muted push truncate pane-hint">
          {selection ? 'To your selection' : 'Or select a sentence'}
        </span>
      </div>
      <ScrollArea label="Closest hidden passages" className="closest-passages">
        <Refusal error={error} />
        {data && pairs.length === 0 && (
          <p className="muted">
            {data.isCompared
              ? 'No hidden passage shares a word with it.'
              : 'No hidden text was within reach.'}
          </p>
        )}
        <ol>
          {pairs.map((pair) => (
            <Pair key={pair.near.source.excerpt} {...pair} />
          ))}
        </ol>
        {meaning?.state !== 'checked' && <MeaningNote meaning={meaning} />}
      </ScrollArea>
    </div>
  );
}
