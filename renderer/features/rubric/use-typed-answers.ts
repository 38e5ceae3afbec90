// A typed answer is kept in the workspace as a draft. It is given on Enter, with the verdict, or on moving on.
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { toFailure } from '#shared/errors.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { ReviewChange } from '#shared/review.ts';
import type { AnswerDraft } from '#shared/rubrics/answers.ts';
import { call, engineQuery, queryClient } from '../../app/engine.ts';
import { toastError } from '../../app/toasts.ts';
import { inTurn, sendReview } from '../../app/writes.ts';
import type { TypedTexts } from './answers.ts';

export interface TypedAnswers extends TypedTexts {
  discard(id: string): void;
  saveAll(): void;
  /** Hands the typed answers to a write. They stay as drafts if it gives nothing, having been refused. */
  sendWith<Result>(write: (answers: ReviewChange['answers']) => Promise<Result>): Promise<Result>;
}

const isAlike = (one: AnswerDraft, other: Omit<AnswerDraft, 'value'>): boolean =>
  one.question === other.question && one.isRuling === other.isRuling;

const answersOf = (drafts: AnswerDraft[]): ReviewChange['answers'] =>
  drafts.map(({ question, value }) => ({ question, value }));

export function useTypedAnswers(record: RecordDetail, isRuling: boolean): TypedAnswers {
  const { key, answerDrafts = [] } = record;
  const [shown, setShown] = useState(answerDrafts);
  // A key can fall before the next drawing, and a write can finish after the last.
  const latest = useRef(shown);
  const show = (drafts: AnswerDraft[]): void => {
    latest.current = drafts;
    setShown(drafts);
    queryClient.setQueryData(
      engineQuery('getRecord', { key }).queryKey,
      (cached) => cached && { ...cached, answerDrafts: drafts },
    );
  };
  const keep = (drafts: AnswerDraft[]): void => {
    show(drafts);
    // It takes its turn among the writes, so that it cannot bring back a draft that has been given.
    inTurn(async () => {
      if (latest.current === drafts) await call('keepAnswerDrafts', { key, drafts });
    }).catch(toastError);
  };
  /** A draft for a question that is no longer asked would have the whole write refused. */
  const asked = (asRuling: boolean): AnswerDraft[] =>
    latest.current.filter(
      (draft) =>
        draft.isRuling === asRuling &&
        record.rubrics?.questions.some(
          ({ id, question, isAsked }) =>
            id === draft.question && isAsked && question?.type === 'text',
        ),
    );
  /** The engine has dropped these drafts itself. What has been typed since they were sent stays. */
  const drop = (sent: AnswerDraft[]): void => {
    const others = latest.current.filter((each) => !sent.includes(each));
    if (others.length > 0) keep(others);
    else show(others);
  };
  const save = (draft: AnswerDraft): void => {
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
  const saveAll = (): void => [false, true].flatMap(asked).forEach(save);
  const leave = useEffectEvent(saveAll);
  useEffect(() => () => leave(), []);

  return {
    textOf: (id) => shown.find((each) => each.question === id && each.isRuling === isRuling)?.value,
    type(question, value) {
      const draft = { question, value, isRuling };
      keep([...latest.current.filter((each) => !isAlike(each, draft)), draft]);
    },
    save(id) {
      const draft = asked(isRuling).find(({ question }) => question === id);
      if (draft) save(draft);
    },
    discard: (question) =>
      keep(latest.current.filter((each) => !isAlike(each, { question, isRuling }))),
    saveAll,
    async sendWith(write) {
      const drafts = asked(isRuling);
      const result = await write(answersOf(drafts));
      if (result) drop(drafts);
      return result;
    },
  };
}
