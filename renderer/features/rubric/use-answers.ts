// The reviewer's answers on one record. Each shows at once, and is written in its turn.
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { toFailure } from '#shared/errors.ts';
import type { Json } from '#shared/json/value.ts';
import type { RecordDetail } from '#shared/records.ts';
import {
  type AnsweredQuestion,
  askedAs,
  isAskedAlike,
  isFrom,
  type ShownAnswer,
  whyOutdated,
} from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { quote } from '#shared/wording.ts';
import { isReplayingKey } from '../../app/commands/key-buffer.ts';
import { engineQuery, queryClient } from '../../app/engine.ts';
import { useSession } from '../../app/session.ts';
import { toast, toastError } from '../../app/toasts.ts';
import { sendReview } from '../../app/writes.ts';
import type { Answers } from './answers.ts';

/** One span with a label that is gone must not take the other spans out of the reviewer's hands. */
export function isEditable(answer: ShownAnswer, { question }: AnsweredQuestion): boolean {
  if (!answer.outdated) return true;
  if (!question || typeOf(question).control !== 'spans') return false;
  return (
    isAskedAlike(answer, askedAs(question)) && answer.outdated === whyOutdated(answer, question)
  );
}

/** Gives the answer that the control shows: the reviewer's, or while they adjudicate, the ruling. */
export function ownAnswer(answered: AnsweredQuestion, isRuling: boolean): ShownAnswer | undefined {
  const name = useSession.getState().reviewer ?? '';
  return answered.answers.find(
    (each) =>
      isFrom(each, { role: isRuling ? 'ruling' : 'person', name }) && isEditable(each, answered),
  );
}

interface RecordAnswers extends Pick<Answers, 'answerTo' | 'give'> {
  refusal?: { id: string; error: unknown };
}

export function useAnswers(record: RecordDetail, isRuling: boolean): RecordAnswers {
  const { key } = record;
  const [unsaved, setUnsaved] = useState<{ id: string; value: Json; isRuling: boolean }[]>([]);
  const [refusal, setRefusal] = useState<RecordAnswers['refusal']>();
  const isShown = useRef(true);
  const tell = (error: unknown): void =>
    toastError(`An answer on ${record.id} was not saved. ${toFailure(error).message}`);
  // A verdict that follows quickly takes the refusal off the screen before it can be read.
  const leave = useEffectEvent(() => {
    isShown.current = false;
    if (refusal) tell(refusal.error);
  });
  useEffect(() => () => leave(), []);

  const questionWith = (id: string): AnsweredQuestion | undefined => {
    // The cache has a saved answer a moment before `record` does, and a key can fall in between.
    const latest = queryClient.getQueryData(engineQuery('getRecord', { key }).queryKey) ?? record;
    return latest.rubrics?.questions.find((each) => each.id === id);
  };
  return {
    refusal,
    answerTo(id) {
      const pending = unsaved.findLast((each) => each.id === id && each.isRuling === isRuling);
      if (pending) return pending.value ?? undefined;
      const answered = questionWith(id);
      return answered && ownAnswer(answered, isRuling)?.value;
    },
    give(id, value) {
      // The key has still moved on, so that the keys after it reach the questions they were meant for.
      if (isReplayingKey()) {
        const label = quote(questionWith(id)?.question?.label ?? id);
        return toast(`Your answer to ${label} was ignored: the record was not on screen yet.`);
      }
      const given = { id, value, isRuling };
      setRefusal((last) => (last?.id === id ? undefined : last));
      setUnsaved((all) => [...all, given]);
      sendReview(key, () => ({ answers: [{ question: id, value }] }), { isRuling })
        .catch((error) => (isShown.current ? setRefusal({ id, error }) : tell(error)))
        .finally(() => setUnsaved((all) => all.filter((each) => each !== given)));
    },
  };
}
