import { CircleAlert, Info } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { useEngine } from '../engine.ts';
import { showSection } from '../navigation.ts';
import { useJobReport } from '../workspace-actions.ts';

const LISTED = 200;

const close = (): void => useJobReport.setState({ report: undefined });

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

export function JobReportDialog(): ReactElement | null {
  const { report } = useJobReport();
  if (!report) return null;
  const { title, summary, lines = [], findings } = report;
  return (
    <Dialog title={title} description={summary} wide onClose={close}>
      <ul className="report-list">
        {lines.map((line) => (
          <li key={line} className="icon-line">
            <Info className="muted" aria-hidden />
            <div>{line}</div>
          </li>
        ))}
        {findings.slice(0, LISTED).map(({ path, line, column, message }) => (
          <li key={`${path}:${line}:${column} ${message}`} className="icon-line">
            <CircleAlert className="danger" aria-hidden />
            <div>
              {message}
              <code className="muted">{`${path}:${line}:${column}`}</code>
            </div>
          </li>
        ))}
        {findings.length > LISTED && (
          <li className="muted">And {formatNumber(findings.length - LISTED)} more.</li>
        )}
      </ul>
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
