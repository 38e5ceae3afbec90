// A typed answer is kept as a draft at once. It is given on Enter, with the verdict, or on moving on.
import { useEffect, useEffectEvent, useState } from 'react';
import { toFailure } from '#shared/errors.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { ReviewChange } from '#shared/review.ts';
import { useSession } from '../../app/session.ts';
import { toastError } from '../../app/toasts.ts';
import { sendReview } from '../../app/writes.ts';
import { forget, recall, remember } from '../../ui/remembered.ts';
import type { TypedTexts } from './answers.ts';

interface Draft {
  question: string;
  value: string;
  isRuling: boolean;
}

export interface TypedAnswers extends TypedTexts {
  discard(id: string): void;
  /** Hands the typed answers to a write. They stay as drafts if it gives nothing, having been refused. */
  sendWith<Result>(write: (answers: ReviewChange['answers']) => Promise<Result>): Promise<Result>;
}

const isAlike = (one: Draft, other: Draft): boolean =>
  one.question === other.question && one.isRuling === other.isRuling;

const answersOf = (drafts: Draft[]): ReviewChange['answers'] =>
  drafts.map(({ question, value }) => ({ question, value }));

export function useTypedAnswers(record: RecordDetail, isRuling: boolean): TypedAnswers {
  const { workspace, reviewer } = useSession();
  const name = `typed answers ${workspace?.path} ${reviewer} ${record.key} ${record.id}`;
  // Writes finish after the panel has gone, so what is stored is the truth, and the state follows it.
  const stored = (): Draft[] => recall<Draft[]>(name) ?? [];
  const [shown, setShown] = useState(stored);
  const keep = (drafts: Draft[]): void => {
    if (drafts.length > 0) remember(name, drafts);
    else forget(name);
    setShown(drafts);
  };
  /** A draft for a question that is no longer asked would have the whole write refused. */
  const asked = (asRuling: boolean): Draft[] =>
    stored().filter(
      (draft) =>
        draft.isRuling === asRuling &&
        record.rubrics?.questions.some(
          ({ id, question, isAsked }) =>
            id === draft.question && isAsked && question?.type === 'text',
        ),
    );
  /** What has been typed since they were sent stays. */
  const drop = (sent: Draft[]): void =>
    keep(
      stored().filter(
        (each) => !sent.some((other) => isAlike(each, other) && each.value === other.value),
      ),
    );
  const save = (draft: Draft): void => {
    sendReview(record.key, () => ({ answers: answersOf([draft]) }), {
      isRuling: draft.isRuling,
    }).then(
      () => drop([draft]),
      (error) =>
        toastError(
          `Your answer on ${record.id} was not saved, and is kept as a draft. ${toFailure(error).message}`,
        ),
    );
  };
  const leave = useEffectEvent(() => [false, true].flatMap(asked).forEach(save));
  useEffect(() => () => leave(), []);

  return {
    textOf: (id) => shown.find((each) => each.question === id && each.isRuling === isRuling)?.value,
    type(question, value) {
      const draft = { question, value, isRuling };
      keep([...stored().filter((each) => !isAlike(each, draft)), draft]);
    },
    save(id) {
      const draft = asked(isRuling).find(({ question }) => question === id);
      if (draft) save(draft);
    },
    discard: (id) => drop(asked(isRuling).filter(({ question }) => question === id)),
    async sendWith(write) {
      const drafts = asked(isRuling);
      const result = await write(answersOf(drafts));
      if (result) drop(drafts);
      return result;
    },
  };
}
