// A rubric is a file of questions that reviewers answer about each record that it applies to.
import { quote, slugOf } from '../wording.ts';

export const RUBRIC_KIND = 'rubric';
export const RUBRIC_SUFFIX = '.rubric.json';

export interface Question {
  /** It names the question in queries, columns and commands. One id is one question in a workspace. */
  id: string;
  label: string;
  /** It is the name of one of `QUESTION_TYPES`. */
  type: string;
  help?: string;
  required?: boolean;
  options?: string[];
  min?: number;
  max?: number;
}

/** A rubric as its file has it. A label may be left out, and an option may be a number. */
export interface RubricFile {
  winnow_rubric: 1;
  name: string;
  applies_to?: string;
  guidelines?: string;
  questions: (Omit<Question, 'label' | 'options'> & {
    label?: string;
    options?: (string | number)[];
  })[];
}

export interface Rubric {
  /** This is the key of the record that the file is. */
  key: number;
  name: string;
  /** It is a query. An empty one finds every record that takes a verdict. */
  appliesTo: string;
  /** They are Markdown. */
  guidelines: string;
  questions: Question[];
}

/** A rubric that is not in use, with the reason. */
export interface RubricFault {
  key: number;
  name: string;
  message: string;
}

/** Tells what saving a rubric would do. */
export interface RubricTrial {
  /** These say why it cannot be used. Each points into the rubric's file. */
  faults: { pointer: string; message: string }[];
  /** Counts the records that it would apply to, if its query can be used. */
  records?: number;
  /** These count the stored answers that would no longer fit their question, and that would again. */
  outdated: number;
  revived: number;
}

export interface SavedRubric {
  path: string;
  /** Says why the change is only in the workspace, and not in the file. */
  obstacle?: string;
}

export const rubricFileName = (name: string): string =>
  `${slugOf(name) || 'rubric'}${RUBRIC_SUFFIX}`;

export const describeFault = ({ name, message }: RubricFault): string =>
  `The rubric ${quote(name)} is not in use. ${message}`;

export function questionsIn({ questions }: RubricFile): Question[] {
  return questions.map(({ label, options, ...question }) => ({
    ...question,
    label: label ?? question.id,
    ...(options && { options: options.map(String) }),
  }));
}

/** Gives the query field of a question, which stands for the people's resolved answer. */
export const fieldOfQuestion = (id: string): string => `q.${id}`;

/** Finds the question that a column such as `q.tone` stands for, in any letter case. */
export const questionOfColumn = (name: string, questions: Question[]): Question | undefined =>
  questions.find(({ id }) => fieldOfQuestion(id).toLowerCase() === name.toLowerCase());
