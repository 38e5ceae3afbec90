import { type ReactElement, useState } from 'react';
import type { AuditView } from '#shared/audit.ts';
import type { Finding } from '#shared/findings.ts';
import type { RecordDetail } from '#shared/records.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { call } from '../../app/engine.ts';
import { showTab } from '../../app/navigation.ts';
import { announce, writeTo } from '../../app/writes.ts';
import { Badge } from '../../ui/Badge.tsx';
import { FindingList } from '../../ui/FindingList.tsx';
import { MarkedText } from '../../ui/MarkedText.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { type Tab, Tabs } from '../../ui/Tabs.tsx';

const ORDER = ['prompt', 'context', 'problems'] as const;
type Detail = (typeof ORDER)[number];

function Problems({ record: { key, revision, findings } }: { record: RecordDetail }): ReactElement {
  const [refusal, setRefusal] = useState<unknown>();
  const fix = (finding: Finding): void => {
    setRefusal(undefined);
    writeTo(key, () =>
      call('applyFix', { key, revision, finding: findings.indexOf(finding) }),
    ).then(announce, setRefusal);
  };
  return (
    <>
      <Refusal banner error={refusal} />
      <FindingList
        findings={findings}
        onOpen={({ pointer }) => showTab('source', { pointer })}
        onFix={fix}
      />
    </>
  );
}

function Prompt({ view: { prompt } }: { view: AuditView }): ReactElement {
  if (prompt !== undefined) return <MarkedText className="prompt" text={prompt} />;
  return (
    <Notice banner tone="warning">
      The prompt cannot be shown, because the record that holds it cannot be reached. Problems says
      why.
    </Notice>
  );
}

function Context({ view: { context } }: { view: AuditView }): ReactElement {
  return (
    <dl className="context">
      {context.map(({ label, items }) => (
        <div key={label}>
          <dt className="muted">{label}</dt>
          <dd>{items.join(' · ')}</dd>
        </div>
      ))}
    </dl>
  );
}

/** The prompt, unless the record has errors or the reviewer has chosen otherwise. */
export function DetailPane({
  record,
  view,
}: {
  record: RecordDetail;
  view: AuditView;
}): ReactElement {
  const [chosen, setChosen] = useState<{ key: number; detail: Detail }>();
  const usual = record.errors > 0 ? 'problems' : 'prompt';
  const detail = chosen?.key === record.key ? chosen.detail : usual;
  const choose = (next: Detail): void => setChosen({ key: record.key, detail: next });
  useCommands({ nextDetail: () => choose(ORDER[ORDER.indexOf(detail) + 1] ?? 'prompt') });

  const count = record.findings.length;
  const tabs: Tab<Detail>[] = [
    { id: 'prompt', label: 'Prompt' },
    { id: 'context', label: 'Context' },
    {
      id: 'problems',
      label: 'Problems',
      badge: count > 0 && <Badge tone={record.errors > 0 ? 'danger' : 'warning'}>{count}</Badge>,
    },
  ];
  const aside = detail === 'prompt' && (
    <span className="muted push truncate pane-hint">Exactly what the responder saw</span>
  );
  return (
    <Tabs label="Details" tabs={tabs} current={detail} onChange={choose} aside={aside}>
      <ScrollArea key={`${record.key} ${detail}`} label={tabs[ORDER.indexOf(detail)]?.label ?? ''}>
        {detail === 'prompt' && <Prompt view={view} />}
        {detail === 'context' && <Context view={view} />}
        {detail === 'problems' && <Problems record={record} />}
      </ScrollArea>
    </Tabs>
  );
}
