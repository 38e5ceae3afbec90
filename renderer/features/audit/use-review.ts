// One record's review: its changes, the note being typed, and the last refusal.
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { toFailure } from '#shared/errors.ts';
import type { RecordDetail, WriteResult } from '#shared/records.ts';
import { isAccepted, type Review, type ReviewChange, type Status } from '#shared/review.ts';
import { holdingKeys } from '../../app/commands/held-keys.ts';
import { call, engineQuery, queryClient } from '../../app/engine.ts';
import { latestOnly } from '../../app/latest-only.ts';
import { goBack, useNavigation } from '../../app/navigation.ts';
import { dismissOffers, toastError } from '../../app/toasts.ts';
import { step } from '../../app/walk.ts';
import { announce, inTurn, writeTo } from '../../app/writes.ts';

export interface ReviewSession {
  refusal: unknown;
  note: string;
  typeNote(text: string): void;
  addNote(): void;
  /** A label that is typed and not yet added. It goes with the verdict, as a note does. */
  label: string;
  typeLabel(text: string): void;
  toggleFlag(id: string): void;
  /** Tells whether the change was saved. */
  change(change: ReviewChange): Promise<boolean>;
  giveVerdict(status: Status): void;
}

/** The change is worked out when its turn comes, from the review as it then stands. */
function send(
  key: number,
  changeFor: (review: Review | undefined) => ReviewChange,
): Promise<WriteResult> {
  return writeTo(key, ({ revision, review }) =>
    call('review', { key, revision, change: changeFor(review) }),
  );
}

async function advanceFrom(key: number): Promise<void> {
  const { screen } = useNavigation.getState();
  if (screen.name !== 'record' || screen.key !== key || screen.from) return;
  if (!(await step(1))) goBack();
}

/** The typed note is stored as a draft at once, and added when the reviewer moves on. */
function useNote({
  key,
  id,
  noteDraft,
}: RecordDetail): [note: string, type: (text: string) => void, take: () => string | undefined] {
  const [note, setNote] = useState(noteDraft);
  const pending = useRef(noteDraft);
  const [keep] = useState(() =>
    latestOnly((text: string) => call('keepNoteDraft', { key, text }), toastError),
  );

  const type = (text: string): void => {
    // Undo would act on the note now, and no longer on what a message names.
    if (pending.current === '' && text !== '') dismissOffers();
    pending.current = text;
    setNote(text);
    queryClient.setQueryData(
      engineQuery('getRecord', { key }).queryKey,
      (record) => record && { ...record, noteDraft: text },
    );
    keep(text);
  };
  const take = (): string | undefined => pending.current.trim() || undefined;

  const leave = useEffectEvent(() => {
    const addNote = take();
    if (!addNote) return;
    type('');
    send(key, () => ({ addNote })).catch((error) => {
      type(addNote);
      toastError(
        `Your note on ${id} was not added, and is kept as a draft. ${toFailure(error).message}`,
      );
    });
  });
  useEffect(() => () => leave(), []);
  return [note, type, take];
}

export function useReview(record: RecordDetail): ReviewSession {
  const { key } = record;
  const [refusal, setRefusal] = useState<unknown>();
  const [label, typeLabel] = useState('');
  const [note, typeNote, takeNote] = useNote(record);
  /** A second click, before the next record is here, must not count. */
  const isLeaving = useRef(false);
  const isShown = useRef(true);
  useEffect(
    () => () => {
      isShown.current = false;
    },
    [],
  );

  const attempt = async (
    changeFor: (review: Review | undefined) => ReviewChange,
  ): Promise<WriteResult | undefined> => {
    setRefusal(undefined);
    try {
      return await send(key, changeFor);
    } catch (error) {
      if (isShown.current) setRefusal(error);
      else toastError(`A change to ${record.id} was not saved. ${toFailure(error).message}`);
      return undefined;
    }
  };

  /** The note goes with the change, and comes back if the change is refused. */
  const withNote = async (change: ReviewChange): Promise<WriteResult | undefined> => {
    const addNote = takeNote();
    if (addNote) typeNote('');
    const result = await attempt(() => ({ ...change, addNote }));
    if (!result && addNote) typeNote([addNote, takeNote()].filter(Boolean).join('\n'));
    return result;
  };

  const giveVerdict = async (status: Status): Promise<void> => {
    if (isLeaving.current) return;
    isLeaving.current = true;
    const addLabels = label.trim() === '' ? undefined : [label];
    const result = await withNote({ status, addLabels });
    if (result) {
      typeLabel('');
      announce(result, record.id);
      if (status !== 'draft') await inTurn(() => advanceFrom(key)).catch(toastError);
    }
    isLeaving.current = false;
  };

  const toggleFlag = async (id: string): Promise<void> => {
    if (isLeaving.current) return;
    let withdraws = false;
    const result = await attempt((review) => {
      if (review?.flags.includes(id)) return { clear: [id] };
      withdraws = isAccepted(review?.status);
      return { flag: [id] };
    });
    if (result && withdraws)
      announce({ summary: 'A flagged record cannot stay accepted, so it has no verdict now.' });
  };

  return {
    refusal,
    note,
    typeNote,
    label,
    typeLabel,
    addNote: () => void (takeNote() && withNote({})),
    toggleFlag: (id) => void toggleFlag(id),
    change: async (change) => (await attempt(() => change)) !== undefined,
    giveVerdict: (status) => void holdingKeys(() => giveVerdict(status)),
  };
}
