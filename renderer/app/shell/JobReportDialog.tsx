import { CircleAlert, Info } from 'lucide-react';
import type { ReactElement } from 'react';
import type { FileFinding } from '#shared/findings.ts';
import type { FileQuestion } from '#shared/reading-options.ts';
import { formatNumber } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { useEngine } from '../engine.ts';
import { mapColumnsOf, useImportQuestion } from '../import-report.ts';
import { closeJobReport as close, type JobReport, useJobReport } from '../job-report.ts';
import { showSection } from '../navigation.ts';
import { causeOf } from './ImportQuestionDialog.tsx';
import { SkippedFiles } from './SkippedFiles.tsx';

const LISTED = 200;

const QUESTION_LABELS = { encoding: 'Choose the encoding…', sheets: 'Choose the sheets…' };

interface ShortcutProps {
  section: string;
  query: string;
  label: string;
}

function Shortcut({ section, query, label }: ShortcutProps): ReactElement | null {
  const { data: count } = useEngine('countRecords', { query });
  const open = (): void => {
    close();
    showSection(section);
  };
  return count ? <Button onClick={open}>{label}</Button> : null;
}

interface RemedyProps {
  report: JobReport;
  path: string;
  /** This is the rule of a finding, or the reason for which the file was skipped. */
  cause: string;
}

function questionOn({ report, path, cause }: RemedyProps): FileQuestion | undefined {
  if (!report.request || cause !== 'file') return undefined;
  return report.questions?.find((each) => each.path === path);
}

function Remedy(props: RemedyProps): ReactElement | null {
  const { report, path, cause } = props;
  const { request } = report;
  const question = questionOn(props);
  if (request && question)
    return (
      <Button small onClick={() => useImportQuestion.setState({ asked: { question, request } })}>
        {QUESTION_LABELS[question.option]}
      </Button>
    );
  if (!request || cause !== 'unknown-kind') return null;
  const map = (): void => {
    close();
    mapColumnsOf({ ...request, only: path });
  };
  return (
    <Button small onClick={map}>
      Mark its columns…
    </Button>
  );
}

function Finding({ report, finding }: { report: JobReport; finding: FileFinding }): ReactElement {
  const { path, line, column, message, rule } = finding;
  // The message names a flag of the command line, where the window has a button.
  const question = questionOn({ report, path, cause: rule });
  return (
    <li className="icon-line">
      <CircleAlert className="danger" aria-hidden />
      <div>
        {question ? `This ${causeOf(question)}` : message}
        <code className="muted">{question ? path : `${path}:${line}:${column}`}</code>
      </div>
      <Remedy report={report} path={path} cause={rule} />
    </li>
  );
}

export function JobReportDialog(): ReactElement | null {
  const { report } = useJobReport();
  if (!report) return null;
  const { title, summary, lines = [], findings, skippedFiles = [] } = report;
  return (
    <Dialog title={title} description={summary} wide onClose={close}>
      <ul className="report-list">
        {lines.map((line) => (
          <li key={line} className="icon-line">
            <Info className="muted" aria-hidden />
            <div>{line}</div>
          </li>
        ))}
        {findings.slice(0, LISTED).map((each) => (
          <Finding
            key={`${each.path}:${each.line}:${each.column} ${each.message}`}
            report={report}
            finding={each}
          />
        ))}
        {findings.length > LISTED && (
          <li className="muted">And {formatNumber(findings.length - LISTED)} more.</li>
        )}
      </ul>
      <SkippedFiles
        files={skippedFiles}
        remedyFor={({ path, reason }) => <Remedy report={report} path={path} cause={reason} />}
      />
      <div className="actions">
        <Shortcut
          section="unreadable"
          query="kind:unreadable -is:missing"
          label="Repair unreadable records"
        />
        <Shortcut section="conflicts" query="is:conflicted" label="Resolve conflicts" />
        <Button look="primary" onClick={close}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
