// Asks for the encoding of a table, or for the sheets of a workbook, and imports the file with the answer.
import { type ReactElement, useState } from 'react';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { type AskedQuestion, importFiles, useImportQuestion } from '../import-report.ts';
import { settleInReport } from '../job-report.ts';
import { toastError } from '../toasts.ts';

const WORDING = {
  encoding: {
    title: 'Which of these reads right?',
    cause: 'is not UTF-8, and does not say what its encoding is.',
  },
  sheets: { title: 'Which sheets hold the records?', cause: 'has several sheets.' },
};

function Question({ question, request }: AskedQuestion): ReactElement {
  const { option, choices, path } = question;
  const [chosen, setChosen] = useState<string[]>([]);
  const takesSeveral = option === 'sheets';
  const choose = (value: string, isOn: boolean): void => {
    const others = takesSeveral ? chosen.filter((each) => each !== value) : [];
    setChosen(isOn ? [...others, value] : others);
  };
  const submit = async (): Promise<void> => {
    const sheets = choices.map(({ value }) => value).filter((value) => chosen.includes(value));
    const options = {
      ...request.options,
      ...(takesSeveral ? { sheets } : { encoding: chosen[0] }),
    };
    settleInReport(path);
    importFiles({ ...request, only: path, options }).catch(toastError);
  };
  return (
    <FormDialog
      wide
      title={WORDING[option].title}
      description={`${path} ${WORDING[option].cause}`}
      action="Import"
      disabled={chosen.length === 0}
      onSubmit={submit}
      onClose={() => useImportQuestion.setState({ asked: undefined })}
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
            <span title={value}>{label}</span>
            <bdi className={takesSeveral ? 'truncate muted' : 'truncate'}>{example}</bdi>
          </label>
        ))}
      </div>
    </FormDialog>
  );
}

export function ImportQuestionDialog(): ReactElement | null {
  const { asked } = useImportQuestion();
  return asked ? <Question key={asked.question.path} {...asked} /> : null;
}
