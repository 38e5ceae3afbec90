import { type ReactElement, useState } from 'react';
import type { AuditView, ProseView, RawOutput } from '#shared/audit.ts';
import type { RecordDetail } from '#shared/records.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { Notice } from '../../ui/Notice.tsx';
import { ConversationPane } from '../conversation/ConversationPane.tsx';
import { useMarkedHits } from '../evidence/marks.ts';
import { setPicked } from '../evidence/picked.ts';
import { AgreementLine } from './AgreementLine.tsx';
import { AuditLayout } from './AuditLayout.tsx';
import { ParsedPane } from './ParsedPane.tsx';
import { RawPane } from './RawPane.tsx';

/** What the reviewer has picked on one record. It is forgotten on the next. */
interface AuditSelection {
  key: number;
  rawId?: string;
  pointer?: string;
}

/** The text that disagrees with the parsed output, or has evidence of its own, is the one to see first. */
function firstRawToShow({ raw }: AuditView, { leaks }: RecordDetail): RawOutput | undefined {
  return (
    raw.find(({ id }) =>
      leaks?.hits.some(({ pointer, state }) => pointer === `/${id}` && state === 'open'),
    ) ??
    raw.find(({ differences, isAllJson }) => differences.length > 0 || !isAllJson) ??
    raw[0]
  );
}

/** Selects the field without a mouse, so that its text can be attached to a flag. */
function selectChosenField(): void {
  const text = document.querySelector(
    '.parsed-item.chosen > .marked-text:not(.item-heading), [aria-pressed=true] + div .marked-text:not(.item-heading)',
  );
  if (text) document.getSelection()?.selectAllChildren(text);
}

interface AnswerAuditProps {
  record: RecordDetail;
  view: AuditView;
}

function AnswerAudit({ record, view }: AnswerAuditProps): ReactElement | null {
  const { key } = record;
  const hits = useMarkedHits(record);
  const [stored, setPicks] = useState<AuditSelection>();
  const picks = stored?.key === key ? stored : { key };
  const raw = view.raw.find(({ id }) => id === picks.rawId) ?? firstRawToShow(view, record);
  const other = view.raw.find((candidate) => candidate !== raw);
  const showRaw = (rawId: string): void => {
    setPicks({ ...picks, rawId });
    setPicked(key, { pane: 'source' });
  };
  useCommands({
    exactText: other && (() => showRaw(other.id)),
    quoteField: picks.pointer ? selectChosenField : undefined,
  });
  if (!raw) return null;

  const link = {
    selected: picks.pointer,
    onSelect: (pointer?: string) => setPicks({ ...picks, pointer }),
  };
  const marking = { hits, base: view.parsedPointer };
  return (
    <AuditLayout
      record={record}
      banner={<AgreementLine view={view} shown={raw} {...link} />}
      source={
        <RawPane key={key} texts={view.raw} shown={raw} onShow={showRaw} {...marking} {...link} />
      }
      answer={
        <ParsedPane
          key={key}
          title="Parsed output"
          fields={view.fields}
          against={raw}
          isMainText
          {...marking}
          {...link}
        />
      }
    />
  );
}

function ProseAudit({ record, prose }: { record: RecordDetail; prose: ProseView }): ReactElement {
  const { own, source, notice } = prose;
  const hits = useMarkedHits(record);
  const banner = notice && (
    <Notice banner tone={notice.tone}>
      {notice.text}
    </Notice>
  );
  const sourcePane = source && (
    <ParsedPane key={record.key} {...source} hits={source.isOwn ? hits : []} base="" />
  );
  const ownPane = <ParsedPane key={record.key} {...own} hits={hits} base="" isMainText />;
  return <AuditLayout record={record} banner={banner} source={sourcePane} answer={ownPane} />;
}

export function AuditTab({ record }: { record: RecordDetail }): ReactElement | null {
  if (record.view) return <AnswerAudit record={record} view={record.view} />;
  const { key, conversation } = record;
  if (conversation) {
    const pane = <ConversationPane key={key} record={record} conversation={conversation} />;
    return <AuditLayout record={record} answer={pane} />;
  }
  return record.prose ? <ProseAudit record={record} prose={record.prose} /> : null;
}
