// A record's answers to rubric questions, as `show` prints them.
import {
  type AnsweredQuestion,
  describeAnswer,
  type RecordRubrics,
  type ShownAnswer,
} from '#shared/rubrics/answers.ts';
import { describeFault } from '#shared/rubrics/rubric.ts';

function answerLine(answer: ShownAnswer): string {
  const { name, role, outdated } = answer;
  const who = role === 'person' ? name : `${name} (${role})`;
  return `  ${who}: ${describeAnswer(answer)}${outdated ? `. ${outdated}` : ''}`;
}

function questionLines({ id, question, answers, resolved }: AnsweredQuestion): string[] {
  const isAnswered = answers.some(({ role, outdated }) => role !== 'judge' && !outdated);
  const without = isAnswered ? 'no majority' : 'not answered';
  const outcome =
    question && resolved !== undefined ? describeAnswer({ ...question, value: resolved }) : without;
  return [
    `${id}${question?.required ? ' (required)' : ''}: ${outcome}`,
    ...answers.map(answerLine),
  ];
}

export function rubricLines(rubrics: RecordRubrics | undefined): string[] {
  const { questions = [], faults = [] } = rubrics ?? {};
  return [...questions.flatMap(questionLines), ...faults.map(describeFault)];
}

export function answersJson(rubrics: RecordRubrics | undefined): object | undefined {
  return rubrics?.questions.map(({ id, question, resolved = null, answers }) => ({
    question: id,
    required: question?.required ?? false,
    resolved,
    given: answers.map(({ name, role, value, at, column, outdated }) => ({
      name,
      role,
      value,
      at,
      column,
      outdated,
    })),
  }));
}
