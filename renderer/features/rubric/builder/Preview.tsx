// The rubric as a reviewer will see it. Its controls work, and save nothing.
import { type ReactElement, useState } from 'react';
import type { Json } from '#shared/json/value.ts';
import type { Question } from '#shared/rubrics/rubric.ts';
import { ScrollArea } from '../../../ui/ScrollArea.tsx';
import type { Answers } from '../answers.ts';
import { GuidelinesText } from '../Guidelines.tsx';
import { QuestionList } from '../QuestionList.tsx';

/** A range that is still being typed may be any size. */
const MAX_STEPS = 200;

function drawable(question: Question, index: number): Question {
  const { label, min = 0, max = 0 } = question;
  // Two ids may be the same while they are being typed.
  const id = `${index} ${question.type}`;
  return {
    ...question,
    id,
    label: label || `Question ${index + 1}`,
    max: Math.min(max, min + MAX_STEPS),
  };
}

interface PreviewProps {
  questions: Question[];
  guidelines: string;
}

export function Preview({ questions, guidelines }: PreviewProps): ReactElement {
  const [given, setGiven] = useState<Record<string, Json>>({});
  const give = (id: string, value: Json): void => setGiven({ ...given, [id]: value });
  const answers: Answers = {
    answerTo: (id) => given[id] ?? undefined,
    give,
    typed: { textOf: () => undefined, type: give, save() {} },
    answerNames: ['First answer', 'Second answer'],
  };
  return (
    <ScrollArea label="Preview" className="rubric-preview">
      <h3 className="eyebrow">Preview</h3>
      <QuestionList questions={questions.map(drawable)} answers={answers} />
      {guidelines.trim() !== '' && (
        <>
          <h3 className="eyebrow">Guidelines</h3>
          <GuidelinesText text={guidelines} />
        </>
      )}
    </ScrollArea>
  );
}
