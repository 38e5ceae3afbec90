// The correction that is being typed. It is stored as a draft at once, so moving on never loses it.
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { isSameText } from '#shared/corrections.ts';
import type { RecordDetail } from '#shared/records.ts';
import { withKeysBuffered } from '../../app/commands/key-buffer.ts';
import { call, engineQuery, queryClient } from '../../app/engine.ts';
import { latestOnly } from '../../app/latest-only.ts';
import { dismissOffers, toast, toastError } from '../../app/toasts.ts';
import { announce, inTurn, sendReview } from '../../app/writes.ts';

export interface CorrectionSession {
  /** It is absent while the editor is closed. */
  typed?: string;
  /** What is typed differs from what is saved. */
  isUnsaved: boolean;
  refusal: unknown;
  open(): void;
  type(text: string): void;
  discard(): void;
  save(): void;
  withdraw(): void;
}

/** Keeps the workspace's draft the same as `draft`, which is absent while nothing is unsaved. */
function useStoredDraft({ key, correctionDraft }: RecordDetail, draft: string | undefined): void {
  const stored = useRef(correctionDraft);
  // It takes its turn among the writes, so that a verdict finds the draft there, or gone.
  const [keep] = useState(() =>
    latestOnly(
      (text: string | null) => inTurn(() => call('keepCorrectionDraft', { key, text })),
      toastError,
    ),
  );
  useEffect(() => {
    if (draft === stored.current) return;
    // Undo would take back what a message names, and not the typing.
    if (stored.current === undefined) dismissOffers();
    stored.current = draft;
    queryClient.setQueryData(
      engineQuery('getRecord', { key }).queryKey,
      (shown) => shown && { ...shown, correctionDraft: draft },
    );
    keep(draft ?? null);
  }, [key, keep, draft]);
}

/** `written` is the text of the model's answer. */
export function useCorrection(record: RecordDetail, written: string): CorrectionSession {
  const { key, id, review, correctionDraft } = record;
  const saved = review?.correction?.text ?? written;
  const [typed, setTyped] = useState(correctionDraft);
  const [refusal, setRefusal] = useState<unknown>();
  const isUnsaved = typed !== undefined && !isSameText(typed, saved);
  useStoredDraft(record, isUnsaved ? typed : undefined);

  const type = (text: string | undefined): void => {
    setTyped(text);
    setRefusal(undefined);
  };

  const send = (correction: string | null): void =>
    void withKeysBuffered(async () => {
      try {
        const result = await sendReview(key, () => ({ correction }));
        type(undefined);
        announce(result);
      } catch (error) {
        setRefusal(error);
      }
    });

  const leave = useEffectEvent(() => {
    if (isUnsaved)
      toast(`Your correction of ${id} is not saved yet, and is kept there as a draft.`);
  });
  useEffect(() => () => leave(), []);

  return {
    typed,
    isUnsaved,
    refusal,
    open: () => setTyped(typed ?? saved),
    type,
    discard: () => type(undefined),
    save: () => (isUnsaved ? send(typed) : type(undefined)),
    withdraw: () => send(null),
  };
}
