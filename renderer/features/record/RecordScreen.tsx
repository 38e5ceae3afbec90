import { soughtIn } from '#shared/query/matches.ts';
import { toast } from '../../app/toasts.ts';
import { SoughtTerms } from '../../ui/MarkedText.tsx';
import { AlternativesTab } from '../team/AlternativesTab.tsx';
import { TeamNotice } from '../team/TeamNotice.tsx';
import './record.css';
import { lazy, type ReactElement, Suspense, useMemo } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { useEngine } from '../../app/engine.ts';
import { kindDisplay, type RecordTabInfo } from '../../app/family.ts';
import {
  goBack,
  type RecordTab,
  type Screen,
  showTab,
  useNavigation,
} from '../../app/navigation.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Failed, Pending } from '../../ui/States.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { AuditTab } from '../audit/AuditTab.tsx';
import { ConflictTab } from '../conflict/ConflictTab.tsx';
import { SecretsNotice } from '../evidence/SecretsNotice.tsx';
import { HistoryTab } from '../history/HistoryTab.tsx';
import { LinksTab } from '../links/LinksTab.tsx';
import { OutlookLine } from '../quality/ReadingSample.tsx';
import { FindInRecord } from './FindInRecord.tsx';
import { RecordFacts, RecordHeader } from './RecordHeader.tsx';
import { useFocusOnText } from './use-focus-on-text.ts';

const SourceTab = lazy(() => import('../source/SourceTab.tsx'));

const EDITOR_TABS: (RecordTab | undefined)[] = ['source', 'history', 'conflict'];

/** The record opens on the first of these. */
function tabsFor(record: RecordDetail): RecordTabInfo[] {
  const { key, kind, conflicted, view, prose, review, hasAlternative, isBlind } = record;
  const tabs: (RecordTabInfo | false | undefined)[] = [
    conflicted && {
      id: 'conflict',
      label: 'Conflict',
      render: () => <ConflictTab key={key} record={record} />,
    },
    (view || prose || record.conversation) && {
      id: 'audit',
      label: review ? 'Audit' : 'Read',
      render: () => <AuditTab record={record} />,
    },
    hasAlternative && {
      id: 'alternatives',
      label: 'Compare answers',
      render: () => <AlternativesTab key={key} record={record} />,
    },
    ...(kindDisplay(kind)?.tabs ?? []),
    // The source and the history would both give earlier verdicts away.
    !isBlind && {
      id: 'source',
      label: 'Source',
      badge: record.hasSourceDraft && <Badge tone="warning">Unsaved</Badge>,
      render: (_, opening) => (
        <Suspense fallback={<Pending />}>
          <SourceTab key={key} record={record} opening={opening} />
        </Suspense>
      ),
    },
    !isBlind && {
      id: 'history',
      label: 'History',
      render: () => <HistoryTab key={key} record={record} />,
    },
    { id: 'links', label: 'Linked records', render: () => <LinksTab record={record} /> },
  ];
  return tabs.filter((tab) => typeof tab === 'object');
}

const explainBlind = (): void => toast('That would show earlier verdicts. Give yours first.');

interface OpenRecordProps {
  record: RecordDetail;
  screen: Screen<'record'>;
}

function OpenRecord({ record, screen }: OpenRecordProps): ReactElement {
  const query = useNavigation(({ openQueue }) =>
    screen.from ? undefined : openQueue?.selection.query,
  );
  const sought = useMemo(() => soughtIn(query ?? ''), [query]);
  const tabs = tabsFor(record);
  const tab = tabs.find(({ id }) => id === screen.tab) ?? tabs[0];
  const open = (id: RecordTab): void => showTab(id, id === 'source' ? {} : undefined);
  const main = tabs.find(({ id }) => id === 'audit') ?? kindDisplay(record.kind)?.tabs?.[0];
  useCommands({
    auditTab: main && (() => open(main.id)),
    alternativesTab: record.hasAlternative ? () => open('alternatives') : undefined,
    sourceTab: record.isBlind ? explainBlind : () => open('source'),
    historyTab: record.isBlind ? explainBlind : () => open('history'),
    linksTab: () => open('links'),
  });
  useFocusOnText(record);
  return (
    <>
      <RecordHeader record={record} screen={screen} />
      {record.missing && (
        <Notice banner tone="warning">
          This record is no longer in <code>{record.path}</code>. It is kept with its history, left
          out of exports, and never written back.
        </Notice>
      )}
      <TeamNotice record={record} />
      <SecretsNotice record={record} />
      <FindInRecord
        place={`${record.key} ${tab?.id}`}
        isLeftToEditor={EDITOR_TABS.includes(tab?.id)}
      >
        <Tabs
          label="Views of this record"
          tabs={tabs}
          current={tab?.id ?? 'links'}
          onChange={open}
          aside={<RecordFacts record={record} />}
        >
          <SoughtTerms value={sought}>{tab?.render(record, screen.opening)}</SoughtTerms>
        </Tabs>
      </FindInRecord>
      {!screen.from && <OutlookLine />}
    </>
  );
}

function searchQueue(): void {
  useNavigation.setState({ screen: { name: 'queue', isSearching: true } });
}

function NoRecord({ error }: { error: unknown }): ReactElement {
  useCommands({ back: goBack });
  if (error) return <Failed error={error} action={<Button onClick={goBack}>Back</Button>} />;
  return <Pending />;
}

export function RecordScreen({ screen }: { screen: Screen<'record'> }): ReactElement {
  const { data: record, error } = useEngine('getRecord', { key: screen.key });
  useCommands({ query: searchQueue });
  if (record) return <OpenRecord record={record} screen={screen} />;
  return <NoRecord error={error} />;
}
