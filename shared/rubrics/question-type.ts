// What a type of question provides. Each is a file in `question-types/`, and a line in its index.
import type { z } from 'zod';
import type { Json } from '../json/value.ts';
import type { MarkableText } from './markable-texts.ts';
import type { Question } from './rubric.ts';

/** Holds what a question may ask about in one record. */
export interface Askable {
  /** Names the record's answers, if it has several. */
  answerNames(): string[];
  /** Gives the texts in which a span can be marked. */
  texts(): MarkableText[];
}

/** One of the answers that a reviewer can pick. */
export interface Pickable {
  value: Json;
  label: string;
}

export interface QuestionType<Value extends Json = Json> {
  name: string;
  label: string;
  /** A question of this type must have these keys, and may not have the others of them. */
  settings: ('options' | 'min' | 'max')[];
  /** Names the control with which the window asks it. */
  control: 'one' | 'several' | 'text' | 'order' | 'spans';
  /** A stored answer has this form, whatever the rubric says now. */
  stored: z.ZodType<Value>;
  /** Gives what can be picked, in order. */
  choices?(question: Question): Pickable[];
  /**
   * Reads an answer as it is stored, typed or held in a cell. It gives nothing for one that does not
   * fit. `standing` is the answer that it replaces.
   */
  read(given: Json, question: Question, record: Askable, standing?: Value): Value | undefined;
  /** Says in a sentence why an answer does not fit, where the allowed values do not show that. */
  whyUnfit?(given: Json, question: Question, record: Askable, standing?: Value): string | undefined;
  /** Brings an answer that points into the record up to date, since it outlasts a change of spacing. */
  refit?(value: Value, record: Askable): Value;
  /** Ends the sentence "Give …", for somebody whose answer does not fit. */
  allowed(question: Question, record: Askable): string;
  /** Says in words what gives an answer its meaning, besides the type. Answers on two scales never mix. */
  scale?(question: Question): string;
  /** Gives the texts by which a query finds the answer. With options, they are the ones that it uses. */
  terms(value: Value): string[];
  describe(value: Value): string;
  /** Makes one answer of several people's. Without this, it is the one that more than half gave. */
  combine?(answers: { name: string; value: Value }[]): Value | undefined;
  /** Says how two answers are compared, for agreement. Free text is not. */
  comparison?: 'nominal' | 'ordinal';
}
