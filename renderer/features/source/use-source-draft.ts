// The text in the editor, measured against the stored revision that it was typed over.

import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { EditorSource } from '#shared/records.ts';
import { createTurns } from '#shared/turns.ts';
import { call, engineQuery, queryClient } from '../../app/engine.ts';
import { latestOnly } from '../../app/latest-only.ts';
import { withReason } from '../../app/reasons.ts';
import { toastError } from '../../app/toasts.ts';
import { announce, writeTo } from '../../app/writes.ts';

interface EditedText {
  text: string;
  revision: number;
}

export interface SourceDraft {
  text: string;
  isDirty: boolean;
  /** The record has moved on since the edits were begun. */
  isBehind: boolean;
  refusal: unknown;
  onChange(text: string): void;
  save(): void;
  discard(): void;
  rebase(): void;
  /** Runs an edit that the engine works out, and tells whether it was made. */
  transform(edit: (text: string) => Promise<string>): Promise<boolean>;
}

function storeDraft(key: number, draft: EditedText | undefined): Promise<void> {
  return draft ? call('keepSourceDraft', { key, ...draft }) : call('discardSourceDraft', { key });
}

/** `setText` puts a text into the editor, which then reports it through `onChange`. */
export function useSourceDraft(
  key: number,
  source: EditorSource,
  setText: (text: string) => void,
): SourceDraft {
  const [draft, setDraftState] = useState(source.draft);
  const [refusal, setRefusal] = useState<unknown>();
  const [keep] = useState(() =>
    latestOnly((next: EditedText | undefined) => storeDraft(key, next), toastError),
  );
  const current = useRef({ draft, stored: source as EditedText });

  const [inSaveTurn] = useState(createTurns);

  const setDraft = (next: EditedText | undefined): void => {
    if (!next && !current.current.draft) return;
    current.current.draft = next;
    setDraftState(next);
    keep(next);
    queryClient.setQueryData(
      engineQuery('getRecord', { key }).queryKey,
      (record) => record && { ...record, hasSourceDraft: next !== undefined },
    );
  };
  const onChange = (text: string): void => {
    const { draft: before, stored } = current.current;
    setDraft(
      text === stored.text ? undefined : { text, revision: before?.revision ?? stored.revision },
    );
  };
  const follow = useEffectEvent((stored: EditedText) => {
    if (stored.revision < current.current.stored.revision) return;
    current.current.stored = stored;
    if (!current.current.draft) setText(stored.text);
  });
  useEffect(() => follow(source), [source]);

  const save = async (): Promise<void> => {
    const sent = current.current.draft;
    if (!sent) return;
    announce(
      await withReason((reason) =>
        writeTo(key, ({ judged }) => call('saveSource', { key, judged, ...sent, reason })),
      ),
    );
    const stored = await call('readSource', { key });
    const typedSince = current.current.draft;
    current.current.stored = stored;
    setDraft(
      typedSince && typedSince.text !== sent.text
        ? { text: typedSince.text, revision: stored.revision }
        : undefined,
    );
    if (!current.current.draft) setText(stored.text);
  };
  const rebase = async (): Promise<void> => {
    if (!current.current.draft) return;
    const rebased = await call('rebaseSource', { key, ...current.current.draft });
    setDraft(rebased);
    setText(rebased.text);
  };
  const attempt = (work: () => Promise<void>): Promise<boolean> => {
    setRefusal(undefined);
    return work().then(
      () => true,
      (error) => {
        setRefusal(error);
        return false;
      },
    );
  };

  const stored =
    source.revision >= current.current.stored.revision ? source : current.current.stored;
  const text = draft?.text ?? stored.text;
  return {
    text,
    isDirty: draft !== undefined,
    isBehind: draft !== undefined && draft.revision < source.revision && draft.text !== source.text,
    refusal,
    onChange,
    save() {
      // Saves run one at a time, so that a second press starts from what the first has stored.
      void inSaveTurn(() => attempt(save));
    },
    discard: () => void attempt(async () => setText(current.current.stored.text)),
    rebase: () => void attempt(rebase),
    transform: (edit) => attempt(async () => setText(await edit(text))),
  };
}
