import { isMarkdownName } from '#shared/markdown.ts';
import './history.css';
import { RotateCcw } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { RecordDetail, RevisionInfo } from '#shared/records.ts';
import { call, useEngine } from '../../app/engine.ts';
import { withReason } from '../../app/reasons.ts';
import { announce, writeTo } from '../../app/writes.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { LazyDiffView } from '../../ui/editor/LazyDiffView.tsx';
import { InlineChoice } from '../../ui/Field.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import { Pending } from '../../ui/States.tsx';
import { formatTime } from '../../ui/time.ts';

interface EntryProps {
  entry: RevisionInfo;
  isChosen: boolean;
  onChoose(): void;
}

function Entry({ entry, isChosen, onChoose }: EntryProps): ReactElement {
  const { revision, reason, author, at, inSource } = entry;
  return (
    <li>
      <button type="button" aria-current={isChosen} onClick={onChoose}>
        <span className="muted revision-number">{revision}</span>
        <span>
          <strong>{reason}</strong>
          <span className="muted">
            {author} · <time dateTime={at}>{formatTime(at)}</time>
          </span>
          {inSource && <Badge>In the source file</Badge>}
        </span>
      </button>
    </li>
  );
}

interface ComparisonProps {
  record: RecordDetail;
  from: number;
  to: number;
  history: RevisionInfo[];
}

function Comparison({ record, from, to, history }: ComparisonProps): ReactElement {
  const { key, path } = record;
  const before = useEngine('readRevision', { key, revision: from });
  const after = useEngine('readRevision', { key, revision: to });
  if (before.data === undefined || after.data === undefined)
    return <Pending error={before.error ?? after.error} />;
  const [was, is] = [from, to].map(
    (each) => history.find(({ revision }) => revision === each)?.correction,
  );
  // A correction is no part of the record's text, and is then all that there is to compare.
  if (before.data === after.data && was !== is) {
    const side = (revision: number, correction?: string) => ({
      label: `Revision ${revision}: ${correction === undefined ? 'no' : 'its'} correction`,
      text: correction ?? '',
    });
    return <LazyDiffView isMarkdown before={side(from, was)} after={side(to, is)} />;
  }
  const remark = from !== to && before.data === after.data ? ' (the same text)' : '';
  return (
    <LazyDiffView
      isMarkdown={isMarkdownName(path)}
      before={{ label: `Revision ${from}`, text: before.data }}
      after={{ label: `Revision ${to}${remark}`, text: after.data }}
    />
  );
}

export function HistoryTab({ record }: { record: RecordDetail }): ReactElement {
  const { key } = record;
  const { data: history, error } = useEngine('listHistory', { key });
  const [chosen, setChosen] = useState<{ to?: number; from?: number }>({});
  const [refusal, setRefusal] = useState<unknown>();
  if (!history) return <Pending error={error} />;

  const to = chosen.to ?? record.revision;
  const from = chosen.from ?? Math.max(1, to - 1);
  const choose = (next: typeof chosen): void => {
    setChosen(next);
    setRefusal(undefined);
  };
  const restore = (): void => {
    withReason((reason) =>
      writeTo(key, ({ revision }) =>
        call('restoreRevision', { key, revision, restore: to, reason }),
      ),
    ).then((result) => {
      announce(result);
      choose({});
    }, setRefusal);
  };

  return (
    <div className="history">
      <ol aria-label="Revisions">
        {history.toReversed().map((entry) => (
          <Entry
            key={entry.revision}
            entry={entry}
            isChosen={entry.revision === to}
            onChoose={() => choose({ to: entry.revision })}
          />
        ))}
      </ol>
      <div className="fill">
        <div className="pane-header">
          {history.length === 1 ? (
            <span className="muted">This record has not changed since it was imported.</span>
          ) : (
            <InlineChoice
              label="Compare with"
              options={history.map(({ revision }) => [String(revision), `Revision ${revision}`])}
              value={String(from)}
              onChange={(revision) => choose({ to, from: Number(revision) })}
            />
          )}
          {to !== record.revision && (
            <Button className="push" small icon={RotateCcw} onClick={restore}>
              Restore revision {to}
            </Button>
          )}
        </div>
        <Refusal banner error={refusal} />
        <Comparison record={record} from={from} to={to} history={history} />
      </div>
    </div>
  );
}
