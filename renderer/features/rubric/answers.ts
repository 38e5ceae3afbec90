// What the controls of the questions work on: a record's answers, or those of the builder's preview.
import type { ReactNode } from 'react';
import type { Json } from '#shared/json/value.ts';
import type { Question } from '#shared/rubrics/rubric.ts';

/** Holds the texts that are typed and not yet given as answers. */
export interface TypedTexts {
  textOf(id: string): string | undefined;
  type(id: string, text: string): void;
  save(id: string): void;
}

export interface Answers {
  /** Gives the reviewer's answer, even while it is on its way to the workspace. */
  answerTo(id: string): Json | undefined;
  /** Null takes the answer back. */
  give(id: string, value: Json): void;
  typed: TypedTexts;
  /** Names the answers that a ranking puts in order. */
  answerNames: string[];
}

export interface ControlProps {
  question: Question;
  answers: Answers;
  /** These stand below the control. */
  remarks?: ReactNode;
}
