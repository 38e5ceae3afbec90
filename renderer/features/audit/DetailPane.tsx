import type { ReactElement } from 'react';
import type { FactGroup } from '#shared/audit.ts';
import { type Evidence, isStanding } from '#shared/evidence.ts';
import type { Finding } from '#shared/findings.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { TeamView } from '#shared/team.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { call } from '../../app/engine.ts';
import { familyDetailTabs } from '../../app/family.ts';
import { showTab } from '../../app/navigation.ts';
import { toastError } from '../../app/toasts.ts';
import { announce, writeTo } from '../../app/writes.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Facts } from '../../ui/Facts.tsx';
import { FindingList } from '../../ui/FindingList.tsx';
import { FindableTab } from '../../ui/find/FindableTab.tsx';
import { MarkedText } from '../../ui/MarkedText.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { type Tab, Tabs } from '../../ui/Tabs.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';
import { ConversationPane } from '../conversation/ConversationPane.tsx';
import { promptOf } from '../conversation/steps.ts';
import { EvidenceDetail } from '../evidence/EvidenceDetail.tsx';
import { currentHit, type DetailTab, setPicked, usePicked } from '../evidence/picked.ts';
import { useMarkable } from '../rubric/spans/SpanMarks.tsx';
import { VerdictsDetail } from '../team/VerdictsDetail.tsx';
import { SimilarDetail } from './SimilarDetail.tsx';

const HINTS: Partial<Record<DetailTab, string>> = {
  prompt: 'Exactly what the model saw',
  similar: 'Struck out is this one, underlined the other',
  attached: 'From other files, and no part of the record',
  evidence: 'Finds copies and light rewording',
};

/** These show the record itself, so Ctrl+F looks in them even while another tab is chosen. */
const RECORD_TABS: DetailTab[] = ['prompt', 'attached', 'context'];

function applyFix({ key, revision, findings }: RecordDetail, finding: Finding): Promise<void> {
  return writeTo(key, () =>
    call('applyFix', { key, revision, finding: findings.indexOf(finding) }),
  ).then(announce);
}

function Findings({ record }: { record: RecordDetail }): ReactElement {
  const { attempt, refusal } = useAttempt();
  return (
    <>
      <Refusal banner error={refusal} />
      <FindingList
        findings={record.findings}
        onOpen={({ pointer }) => showTab('source', { pointer })}
        onFix={(finding) => attempt(() => applyFix(record, finding))}
      />
    </>
  );
}

/** Marks what should not be in the prompt, and what the answer recites of it. */
export function Prompt({ record }: { record: RecordDetail }): ReactElement {
  const { view, leaks } = record;
  const current = currentHit(record, usePicked(record.key).hit);
  const spans = useMarkable(view);
  if (view?.prompt === undefined) {
    return (
      <Notice banner tone="warning">
        The prompt cannot be shown, because the record that holds it cannot be reached. Findings
        says why.
      </Notice>
    );
  }
  const recited =
    leaks?.hits.flatMap(
      (hit) => (hit.detector === 'recital' && isStanding(hit) && hit.source) || [],
    ) ?? [];
  const marks = [...(leaks?.inPrompt?.hits ?? []), ...recited].map((marked) => ({
    ...marked.range,
    className: marked === current ? 'hit current' : 'hit',
  }));
  return (
    <MarkedText
      className="prompt quotable"
      ref={spans.ref}
      text={view.prompt}
      marks={[...marks, ...spans.marks]}
    />
  );
}

/** A single current verdict needs no tab, because the header shows it. */
const isWorthShowing = ({ verdicts, assigned, state, refusal }: TeamView): boolean =>
  verdicts.length > 1 ||
  Boolean(assigned.length || state || refusal || verdicts[0]?.isOnOtherVersion);

/** Chat data without any hidden text has no evidence, and the checklist says so already. */
function hasEvidence({ isCompared, hits, checks }: Evidence): boolean {
  const hasCheck = checks.some((check) => check.isChecked || check.isIncomplete || check.facts);
  return Boolean(isCompared) || hits.length > 0 || hasCheck;
}

function tabsFor(record: RecordDetail, wanted: DetailTab | undefined): Tab<DetailTab>[] {
  const { view, prose, leaks, hasNearDuplicate, findings, errors, team } = record;
  const hits = leaks?.hits.filter(isStanding).length ?? 0;
  const tabs: (Tab<DetailTab> | false | undefined)[] = [
    view && { id: 'prompt', label: 'Prompt' },
    leaks &&
      (hasEvidence(leaks) || wanted === 'evidence') && {
        id: 'evidence',
        label: 'Evidence',
        badge: hits > 0 && <Badge tone="evidence">{hits}</Badge>,
      },
    team && isWorthShowing(team)
      ? { id: 'verdicts', label: 'Verdicts', badge: <Badge>{team.verdicts.length}</Badge> }
      : undefined,
    record.attached.length > 0 ? { id: 'attached', label: 'Attached' } : undefined,
    ...familyDetailTabs().filter(({ isShown }) => isShown(record)),
    hasNearDuplicate ? { id: 'similar', label: 'Near-duplicates' } : undefined,
    (view ?? prose)?.context?.length ? { id: 'context', label: 'Context' } : undefined,
    {
      id: 'findings',
      label: 'Findings',
      badge: findings.length > 0 && (
        <Badge tone={errors > 0 ? 'danger' : 'warning'}>{findings.length}</Badge>
      ),
    },
  ];
  return tabs.filter((tab) => typeof tab === 'object');
}

function firstDetail(record: RecordDetail): DetailTab | undefined {
  const { isDisputed, errors, warnings, view, attached, leaks } = record;
  if (isDisputed) return 'verdicts';
  if (errors > 0 || (warnings > 0 && !view)) return 'findings';
  return attached.length > 0 && !view && !leaks?.hits.some(isStanding) ? 'attached' : undefined;
}

function attachedFacts({ attached }: RecordDetail): FactGroup[] {
  return attached.map(({ key, json }) => ({
    label: key,
    items: [json.startsWith('"') ? JSON.parse(json) : json],
  }));
}

function Detail({ record, tab }: { record: RecordDetail; tab: Tab<DetailTab> }): ReactElement {
  const { key, view, prose, conversation, leaks } = record;
  const { id, label } = tab;
  if (id === 'prompt' && conversation)
    return <ConversationPane record={record} conversation={promptOf(conversation)} isPrompt />;
  const familyTab = familyDetailTabs().find((each) => each.id === id);
  return (
    <ScrollArea label={label}>
      {id === 'prompt' && <Prompt record={record} />}
      {id === 'evidence' && leaks && <EvidenceDetail recordKey={key} evidence={leaks} />}
      {familyTab?.render(record)}
      {id === 'verdicts' && <VerdictsDetail record={record} />}
      {id === 'similar' && <SimilarDetail recordKey={key} />}
      {id === 'attached' && <Facts groups={attachedFacts(record)} />}
      {id === 'context' && <Facts groups={view?.context ?? prose?.context ?? []} />}
      {id === 'findings' && <Findings record={record} />}
    </ScrollArea>
  );
}

/** Opens on the first tab, unless the record has errors or the reviewer has chosen another. */
export function DetailPane({ record }: { record: RecordDetail }): ReactElement {
  const { key } = record;
  const wanted = usePicked(key).detail ?? firstDetail(record);
  const tabs = tabsFor(record, wanted);
  const wantedAt = tabs.findIndex(({ id }) => id === wanted);
  const at = Math.max(0, wantedAt);
  const detail = tabs[at]?.id ?? 'findings';
  const choose = (next: DetailTab | undefined): void =>
    setPicked(key, { detail: next, flag: undefined });
  const fixable = record.findings.find(({ fix }) => fix);
  useCommands({
    quickFix: fixable && (() => applyFix(record, fixable).catch(toastError)),
    nextDetail: tabs.length > 1 ? () => choose(tabs[(at + 1) % tabs.length]?.id) : undefined,
  });

  const aside = <span className="muted push truncate pane-hint">{HINTS[detail]}</span>;
  return (
    <Tabs<DetailTab> label="Details" tabs={tabs} current={detail} onChange={choose} aside={aside}>
      {tabs
        .filter(({ id }) => id === detail || RECORD_TABS.includes(id))
        .map((tab) => (
          <FindableTab
            key={`${key} ${tab.id}`}
            isCurrent={tab.id === detail}
            onChoose={() => choose(tab.id)}
          >
            <Detail record={record} tab={tab} />
          </FindableTab>
        ))}
    </Tabs>
  );
}
