// Asks for the encoding of a table, or for the sheets of a workbook, and imports the file with the answer.
import { type ReactElement, useState } from 'react';
import type { FileQuestion, ReadingOptions } from '#shared/reading-options.ts';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { importFiles, useImportQuestion } from '../import-report.ts';
import { settleInReport } from '../job-report.ts';
import { toastError } from '../toasts.ts';

const WORDING = {
  encoding: {
    title: 'Which of these reads right?',
    cause: 'is not UTF-8, and does not say what its encoding is.',
    hint: 'If several read right, take the one for its language.',
  },
  sheets: {
    title: 'Which sheets hold the records?',
    cause: 'has several sheets.',
    hint: 'Each is shown with its column names.',
  },
};

export const causeOf = ({ option }: FileQuestion): string => WORDING[option].cause;

interface QuestionProps {
  question: FileQuestion;
  action: string;
  /** The dialog is not closed for it. */
  onAnswer(options: ReadingOptions): void;
  onClose(): void;
}

export function Question({ question, action, onAnswer, onClose }: QuestionProps): ReactElement {
  const { option, choices, path } = question;
  const [chosen, setChosen] = useState<string[]>([]);
  const takesSeveral = option === 'sheets';
  const choose = (value: string, isOn: boolean): void => {
    const others = takesSeveral ? chosen.filter((each) => each !== value) : [];
    setChosen(isOn ? [...others, value] : others);
  };
  const submit = async (): Promise<boolean> => {
    const sheets = choices.map(({ value }) => value).filter((value) => chosen.includes(value));
    onAnswer(takesSeveral ? { sheets } : { encoding: chosen[0] });
    return false;
  };
  return (
    <FormDialog
      wide
      title={WORDING[option].title}
      description={`${path} ${causeOf(question)} ${WORDING[option].hint}`}
      action={action}
      disabled={chosen.length === 0}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="import-choices">
        {choices.map(({ value, label, example }) => (
          <label key={value}>
            <input
              type={takesSeveral ? 'checkbox' : 'radio'}
              name={option}
              checked={chosen.includes(value)}
              onChange={(event) => choose(value, event.target.checked)}
            />
            <span>
              {label} {!takesSeveral && <span className="muted">{value}</span>}
            </span>
            <bdi className={takesSeveral ? 'truncate muted' : 'truncate'}>{example}</bdi>
          </label>
        ))}
      </div>
    </FormDialog>
  );
}

export function ImportQuestionDialog(): ReactElement | null {
  const { asked } = useImportQuestion();
  if (!asked) return null;
  const { question, request } = asked;
  const close = (): void => useImportQuestion.setState({ asked: undefined });
  const importWith = (answer: ReadingOptions): void => {
    close();
    settleInReport(question.path);
    const options = { ...request.options, ...answer };
    importFiles({ ...request, only: question.path, options }).catch(toastError);
  };
  return (
    <Question
      key={question.path}
      question={question}
      action="Import"
      onAnswer={importWith}
      onClose={close}
    />
  );
}
