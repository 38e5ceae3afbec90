// The top of the review panel: the questions that the record's rubrics ask.
import { BookOpen, Pencil } from 'lucide-react';
import { type ReactElement, useLayoutEffect } from 'react';
import { toFailure } from '#shared/errors.ts';
import type { Json } from '#shared/json/value.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { AnsweredQuestion, RecordRubrics } from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { describeFault } from '#shared/rubrics/rubric.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { CommandButton } from '../../app/shell/CommandButton.tsx';
import { Button } from '../../ui/Button.tsx';
import { Keys } from '../../ui/Keys.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import type { ReviewSession } from '../audit/use-review.ts';
import { selectedText } from '../evidence/use-selected-text.ts';
import type { Answers } from './answers.ts';
import { editRubric } from './builder/open.ts';
import { GivenAnswers } from './GivenAnswers.tsx';
import { guidedRubrics, toggleGuidelines, useGuidelines } from './Guidelines.tsx';
import { QuestionList } from './QuestionList.tsx';
import { focusQuestionOf, goToQuestion, pointAtQuestion } from './question-focus.ts';
import { ownAnswer, useAnswers } from './use-answers.ts';

function Heading({ record, title }: { record: RecordDetail; title: string }): ReactElement {
  const { isOpen } = useGuidelines();
  const rubrics = record.rubrics?.rubrics ?? [];
  return (
    <div className="row rubric-heading">
      <h2>{title}</h2>
      <Keys keys="b" />
      <span className="push" />
      {guidedRubrics(record).length > 0 && (
        <CommandButton
          command="guidelines"
          look="quiet"
          icon={BookOpen}
          aria-pressed={isOpen}
          onClick={toggleGuidelines}
        >
          Guidelines
        </CommandButton>
      )}
      {rubrics.map(({ key, name }) => (
        <Button
          key={key}
          small
          look="quiet"
          icon={Pencil}
          label={`Edit the rubric ${name}`}
          onClick={() => editRubric(key)}
        />
      ))}
    </div>
  );
}

function NoLongerAsked({ answered }: { answered: AnsweredQuestion }): ReactElement {
  return (
    <div className="unasked">
      <p>
        <strong>{answered.question?.label ?? answered.id}</strong>
        <span className="muted"> Not asked of this record</span>
      </p>
      <GivenAnswers answers={answered.answers} />
    </div>
  );
}

interface RemarksProps {
  answered: AnsweredQuestion;
  answers: Answers;
  isRuling: boolean;
}

function OtherAnswers({ answered, answers, isRuling }: RemarksProps): ReactElement {
  const { id, question, resolved } = answered;
  const own = ownAnswer(answered, isRuling);
  const ofPeople = answered.answers.filter(({ role, outdated }) => role === 'person' && !outdated);
  const isSplit = ofPeople.length > 1 && resolved === undefined;
  const isCombined = question && typeOf(question).combine && resolved !== undefined;
  return (
    <>
      <GivenAnswers answers={answered.answers.filter((each) => each !== own)} />
      {isSplit && !isRuling && <p className="warning">There is no majority. Z adjudicates.</p>}
      {isRuling && isCombined && answers.answerTo(id) === undefined && (
        <Button
          small
          onClick={({ currentTarget }) => {
            focusQuestionOf(currentTarget);
            answers.give(id, resolved);
          }}
        >
          Start from these
        </Button>
      )}
    </>
  );
}

interface RubricSectionProps {
  record: RecordDetail;
  rubrics: RecordRubrics;
  session: ReviewSession;
  isRuling: boolean;
}

export function RubricSection(props: RubricSectionProps): ReactElement {
  const { record, rubrics, session, isRuling } = props;
  const { answerTo, give, refusal } = useAnswers(record, isRuling);
  const answers: Answers = {
    answerTo: (id): Json | undefined => {
      const typed = session.typedAnswers.textOf(id);
      return typed === undefined ? answerTo(id) : typed.trim() || undefined;
    },
    give(id, value) {
      session.clearRefusal();
      // A draft would otherwise take the place of this answer later.
      if (session.typedAnswers.textOf(id) !== undefined) session.typedAnswers.discard(id);
      give(id, value);
    },
    typed: session.typedAnswers,
    answerNames: rubrics.answerNames,
  };
  const asked = rubrics.questions.flatMap(({ question, isAsked }) => (isAsked && question) || []);
  const begin = (): void => {
    const forSelection = selectedText() && asked.find((each) => typeOf(each).control === 'spans');
    const first =
      forSelection || (asked.find(({ id }) => answers.answerTo(id) === undefined) ?? asked[0]);
    if (first) goToQuestion(first.id);
  };
  useCommands({ answerQuestions: asked.length > 0 ? begin : undefined });

  const unanswered = session.refusal ? toFailure(session.refusal).unanswered : undefined;
  useLayoutEffect(() => {
    if (unanswered?.[0]) pointAtQuestion(unanswered[0]);
  }, [unanswered]);

  const remarksOn = (id: string): ReactElement => {
    const answered = rubrics.questions.find((each) => each.id === id);
    return (
      <>
        {unanswered?.includes(id) && <p className="danger">Answer this before you accept.</p>}
        {refusal?.id === id && <Refusal error={refusal.error} />}
        {answered && <OtherAnswers answered={answered} answers={answers} isRuling={isRuling} />}
      </>
    );
  };
  return (
    <section className="rubric-section" aria-label="Questions">
      {asked.length > 0 && (
        <>
          <Heading record={record} title={isRuling ? 'Your ruling' : 'Questions'} />
          <QuestionList questions={asked} answers={answers} remarksOn={remarksOn} />
        </>
      )}
      {rubrics.questions.map(
        (each) => !each.isAsked && <NoLongerAsked key={each.id} answered={each} />,
      )}
      {rubrics.faults.map((fault) => (
        <Notice key={fault.key} tone="warning">
          {describeFault(fault)}{' '}
          <button type="button" className="link" onClick={() => editRubric(fault.key)}>
            Open it
          </button>
        </Notice>
      ))}
    </section>
  );
}
