// The builder's form, and how it becomes a rubric's file.
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { type Question, questionsIn, type RubricFile } from '#shared/rubrics/rubric.ts';
import { slugOf } from '#shared/wording.ts';
import { linesOf } from '../../../ui/Field.tsx';

export interface QuestionForm {
  /** It stays the same while the question moves in the list. */
  key: string;
  /** It is absent while the id follows the label. */
  id?: string;
  /** Answers may be kept under its id, which therefore cannot change. */
  isSaved: boolean;
  label: string;
  type: string;
  help: string;
  required: boolean;
  /** There is one on each line. */
  options: string;
  min: string;
  max: string;
}

export interface RubricForm {
  name: string;
  appliesTo: string;
  guidelines: string;
  questions: QuestionForm[];
}

export function questionForm(question?: Question): QuestionForm {
  const { id, label = '', type = 'choice', help = '', required = false } = question ?? {};
  const { options = [], min = 1, max = 5 } = question ?? {};
  return {
    key: id ?? crypto.randomUUID(),
    isSaved: question !== undefined,
    ...{ id, label, type, help, required },
    options: options.join('\n'),
    min: String(min),
    max: String(max),
  };
}

export function formOf(file: RubricFile): RubricForm {
  const { name, applies_to: appliesTo = '', guidelines = '' } = file;
  const questions = questionsIn(file).map(questionForm);
  return { name, appliesTo, guidelines, questions: questions[0] ? questions : [questionForm()] };
}

/** A new question takes no id that is in use, where it would inherit another question's answers. */
function idFor(label: string, taken: Set<string>): string {
  const words = slugOf(label).replace(/[^a-z\d]+/g, '_');
  const base = words.replace(/^[^a-z]+|_$/g, '') || 'question';
  let id = base;
  for (let count = 2; taken.has(id); count += 1) id = `${base}_${count}`;
  taken.add(id);
  return id;
}

function questionOf(form: QuestionForm, id: string, saved: Question | undefined): Question {
  const { label, type, help, required } = form;
  const { settings } = typeOf(form);
  const numberIn = (bound: 'min' | 'max'): number | undefined =>
    settings.includes(bound) && form[bound] !== '' ? Number(form[bound]) : undefined;
  // An option from a file may have spaces around it, and answers are stored with them.
  const options =
    saved?.options?.join('\n') === form.options ? saved.options : linesOf(form.options);
  return {
    id,
    label: label.trim(),
    type,
    help: help.trim() || undefined,
    required: required || undefined,
    options: settings.includes('options') ? options : undefined,
    min: numberIn('min'),
    max: numberIn('max'),
  };
}

/** `idsInUse` are those of the workspace's questions. */
export function questionsOfForm(
  form: RubricForm,
  file: RubricFile,
  idsInUse: string[],
): Question[] {
  const saved = questionsIn(file);
  const ids = [
    ...idsInUse,
    ...[...saved, ...form.questions].flatMap(({ id }) => id ?? []),
    'status',
  ];
  const taken = new Set(ids.map((id) => id.toLowerCase()));
  return form.questions.map((each) =>
    questionOf(
      each,
      each.id ?? idFor(each.label, taken),
      saved.find(({ id }) => id === each.id),
    ),
  );
}

export function fileOf(form: RubricForm, file: RubricFile, questions: Question[]): RubricFile {
  const { questions: _, ...kept } = file;
  return {
    ...kept,
    name: form.name.trim(),
    applies_to: form.appliesTo.trim() || undefined,
    guidelines: form.guidelines.trim() === '' ? undefined : form.guidelines,
    questions,
  };
}

/** Says what has not been filled in yet, in plainer words than the schema's. */
export function whatIsLacking({ name }: RubricForm, questions: Question[]): string | undefined {
  if (name.trim() === '') return 'Give the rubric a name.';
  if (questions.length === 0) return 'Add a question.';
  const at = questions.findIndex(({ label, options }) => label === '' || options?.length === 0);
  if (at === -1) return undefined;
  return `Give question ${at + 1} ${questions[at]?.label ? 'its options' : 'a label'}.`;
}
