// One record's review: its changes, the note being typed, and the last refusal.

import { useEffect, useRef, useState } from 'react';
import { toFailure, WinnowError } from '#shared/errors.ts';
import type { Decision } from '#shared/evidence.ts';
import { quotingNote } from '#shared/evidence.ts';
import type { Choice } from '#shared/kinds.ts';
import type { RecordDetail, WriteResult } from '#shared/records.ts';
import type { Review } from '#shared/review.ts';
import { isAccepted, type ReviewChange, type Shown, type Status } from '#shared/review.ts';
import { withKeysBuffered } from '../../app/commands/key-buffer.ts';
import { call, engineQuery, queryClient } from '../../app/engine.ts';
import { goBack, useNavigation } from '../../app/navigation.ts';
import { moveInQueue } from '../../app/open-queue.ts';
import { toastError } from '../../app/toasts.ts';
import { announce, inTurn, sendReview, type Written, writeTo } from '../../app/writes.ts';
import { currentHit, openHits, pickedOn, setPicked } from '../evidence/picked.ts';
import { type TypedAnswers, useTypedAnswers } from '../rubric/use-typed-answers.ts';
import { type Ruling, setRuling } from '../team/ruling.ts';
import { useNote } from './use-note.ts';

export interface ReviewSession {
  refusal: unknown;
  clearRefusal(): void;
  /** They go with the verdict, as a note does. */
  typedAnswers: TypedAnswers;
  note: string;
  typeNote(text: string): void;
  /** Saves the typed answers too, since an undo or a sync asks for all that is typed this way. */
  addNote(): void;
  /** A label that is typed and not yet added. It goes with the verdict, as a note does. */
  label: string;
  typeLabel(text: string): void;
  toggleFlag(id: string): void;
  /** Sets the flag, with a note that quotes the text. */
  attach(flag: Choice, text: string): void;
  /** Without an id, it decides the hit that is current when the write is sent. */
  decide(decision: Decision, hit?: string): void;
  /** Tells whether the change was saved. */
  change(change: ReviewChange): Promise<boolean>;
  giveVerdict(status: Status): void;
  /** An acceptance that waits for the reviewer to insist on it, because evidence is open. */
  unconfirmed?: Status;
  acceptAnyway(): void;
  cancelAcceptance(): void;
}

/** Waits for earlier writes, so that a pending dismissal counts. If the gate will refuse, it says why itself. */
function hasOpenEvidence(key: number): Promise<boolean> {
  return inTurn(async () => {
    const record = await queryClient.ensureQueryData(engineQuery('getRecord', { key }));
    return record.errors + record.flags === 0 && openHits(record).length > 0;
  });
}

function sendDecision(
  key: number,
  decision: Decision,
  id: string | undefined,
): Promise<WriteResult> {
  return writeTo(key, async (record) => {
    const hit = id ?? currentHit(record, pickedOn(key).hit)?.id;
    if (!hit) throw new WinnowError('refused', 'No match is open.');
    setPicked(key, { hit: undefined });
    // A hit in the prompt belongs to the packet, and is decided there for every answer to it.
    const { inPrompt } = record.leaks ?? {};
    const holder = inPrompt?.hits.some((each) => each.id === hit) ? inPrompt : record;
    const request = { key: holder.key, revision: holder.revision, hit, decision };
    const result = await call('decideEvidence', request);
    if (holder === inPrompt) announce(result, inPrompt.id);
    return result;
  });
}

function isOpenFromQueue(key: number): boolean {
  const { screen } = useNavigation.getState();
  return screen.name === 'record' && screen.key === key && !screen.from;
}

async function advanceFrom(key: number, { nextRow }: Written): Promise<void> {
  if (isOpenFromQueue(key) && !(await moveInQueue(1, nextRow))) goBack();
}

/** A ruling brings its flags with it, since ticking them saves nothing. */
function flagsOf(ruling: Ruling, { team }: RecordDetail): ReviewChange {
  return {
    flag: ruling.flags.filter((id) => !team?.flags.includes(id)),
    clear: team?.flags.filter((id) => !ruling.flags.includes(id)),
  };
}

/** Accepting decides only the matches that the reviewer has seen listed, and has insisted against. */
function shownOf(record: RecordDetail, insists: boolean): Shown {
  const matches = insists ? openHits(record).map(({ id }) => id) : [];
  return { correction: record.review?.correction?.text, matches };
}

export function useReview(record: RecordDetail, ruling?: Ruling): ReviewSession {
  const { key } = record;
  const [refusal, setRefusal] = useState<unknown>();
  const [unconfirmed, setUnconfirmed] = useState<Status>();
  const [label, typeLabel] = useState('');
  const [note, typeNote, takeNote] = useNote(record);
  const typedAnswers = useTypedAnswers(record, ruling !== undefined);
  /** A second click, before the next record is here, must not count. */
  const isLeaving = useRef(false);
  const isShown = useRef(true);
  useEffect(
    () => () => {
      isShown.current = false;
    },
    [],
  );

  // A verdict that was refused over an unsaved correction must not go on saying so.
  const hasUnsavedCorrection = record.correctionDraft !== undefined;
  useEffect(() => {
    if (!hasUnsavedCorrection) setRefusal(undefined);
  }, [hasUnsavedCorrection]);

  const attempt = async (write: () => Promise<WriteResult>): Promise<WriteResult | undefined> => {
    setRefusal(undefined);
    try {
      return await write();
    } catch (error) {
      if (isShown.current) setRefusal(error);
      else toastError(`A change to ${record.id} was not saved. ${toFailure(error).message}`);
      return undefined;
    }
  };

  /** The note goes with the change, and comes back if the change is refused. */
  const withNote = async (
    change: ReviewChange,
    manner?: Parameters<typeof sendReview>[2],
  ): Promise<WriteResult | undefined> => {
    const addNote = takeNote();
    if (addNote) typeNote('');
    const result = await attempt(() => sendReview(key, () => ({ ...change, addNote }), manner));
    if (!result && addNote) typeNote([addNote, takeNote()].filter(Boolean).join('\n'));
    return result;
  };

  const giveVerdict = async (status: Status, insists = false): Promise<void> => {
    if (isAccepted(status) && !insists && (await hasOpenEvidence(key)))
      return setUnconfirmed(status);
    if (isLeaving.current) return;
    isLeaving.current = true;
    const addLabels = label.trim() === '' ? undefined : [label];
    const movesOn = status !== 'draft' && isOpenFromQueue(key);
    const result = await typedAnswers.sendWith((answers) =>
      withNote(
        { status, addLabels, answers, ...(ruling && flagsOf(ruling, record)) },
        {
          isRuling: ruling && true,
          movesOn,
          judged: record.judged,
          shown: shownOf(record, insists),
        },
      ),
    );
    if (result) {
      setRuling(undefined);
      typeLabel('');
      // The message is drawn with the next record. A frame of its own would hold that up.
      if (movesOn) await inTurn(() => advanceFrom(key, result)).catch(toastError);
      announce(result, record.id);
    }
    isLeaving.current = false;
  };

  /** Wraps a write that may find a leak in an accepted record. */
  const flagging = async (write: () => Promise<WriteResult>): Promise<void> => {
    if (isLeaving.current) return;
    const result = await attempt(write);
    if (result?.withdrawsAcceptance)
      announce({ summary: 'A flagged record cannot stay accepted, so it has no verdict now.' });
  };

  return {
    refusal,
    clearRefusal: () => setRefusal(undefined),
    typedAnswers,
    note,
    typeNote,
    label,
    typeLabel,
    addNote() {
      typedAnswers.saveAll();
      if (takeNote()) void withNote({});
    },
    toggleFlag(id) {
      if (ruling) return ruling.toggleFlag(id);
      const toggled = (review?: Review): ReviewChange =>
        review?.flags.includes(id) ? { clear: [id] } : { flag: [id] };
      void flagging(() => sendReview(key, toggled));
    },
    attach: ({ id, label }, text) =>
      void flagging(() =>
        sendReview(key, () => ({ flag: [id], addNote: quotingNote(label, text) })),
      ),
    decide: (decision, hit) => void flagging(() => sendDecision(key, decision, hit)),
    unconfirmed,
    acceptAnyway() {
      setUnconfirmed(undefined);
      if (unconfirmed) void withKeysBuffered(() => giveVerdict(unconfirmed, true));
    },
    cancelAcceptance: () => setUnconfirmed(undefined),
    change: async (change) => (await attempt(() => sendReview(key, () => change))) !== undefined,
    giveVerdict: (status) => void withKeysBuffered(() => giveVerdict(status)),
  };
}
