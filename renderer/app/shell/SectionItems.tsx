// The sidebar's items for lists of records.
import { useQuery } from '@tanstack/react-query';
import {
  Activity,
  ChevronDown,
  ChevronRight,
  CircleAlert,
  CircleCheck,
  Copy,
  FileQuestion,
  Files,
  GitCompareArrows,
  Inbox,
  ListFilter,
  type LucideIcon,
  MessageSquareQuote,
  PencilLine,
  Scale,
  ScanSearch,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { BY_ID } from '#shared/queue.ts';
import { useRemembered } from '../../ui/remembered.ts';
import { call, engineQuery } from '../engine.ts';
import { useIsBusy } from '../jobs.ts';
import { openRecord, showSection } from '../navigation.ts';
import { type Section, type SectionRole, selectionOf } from '../sections.ts';
import { useCountOfKind, useSection } from '../session.ts';
import { toastError } from '../toasts.ts';
import { Item, type ItemProps } from './NavItem.tsx';

const ICONS: Record<SectionRole, LucideIcon> = {
  'reviewed-kind': MessageSquareQuote,
  kind: Files,
  'to-audit': Inbox,
  evidence: ScanSearch,
  'near-duplicates': Copy,
  signals: Activity,
  listed: ListFilter,
  audited: CircleCheck,
  problems: CircleAlert,
  disputed: Scale,
  conflicts: GitCompareArrows,
  missing: FileQuestion,
  unwritten: PencilLine,
};

async function openSection(section: Section, count: number | undefined): Promise<void> {
  const request = { selection: selectionOf(section), sort: BY_ID, limit: 1 };
  const [only] =
    section.display?.opensOnlyRecord && count === 1 ? await call('listRecords', request) : [];
  showSection(section.id, section.sort);
  if (only) openRecord(only.key);
}

function appearanceOf(
  { kind, role, label, title, isNested, display }: Section,
  isAlone?: boolean,
): Omit<ItemProps, 'onClick'> {
  const icon = display?.icon ?? ICONS[role];
  if (kind === 'unreadable') return { icon: CircleAlert, label, className: 'attention' };
  if (isAlone) return { icon, label: title ?? label };
  if (role === 'conflicts') return { icon, label, className: 'attention' };
  return { icon, label, title, className: isNested || display?.SidebarParent ? 'nested' : '' };
}

interface Counts {
  count?: number;
  ofKind?: number;
}

/** A section with no records stays out of the way. */
function isShown(
  { role, isNested, isMinor, kind }: Section,
  { count = 0, ofKind = 0 }: Counts,
  current?: Section,
): boolean {
  if (role === 'listed') return false;
  if (!isNested) return count > 0;
  if (role === 'near-duplicates' || role === 'signals') return count > 0 && kind === current?.kind;
  // Only the kind in use opens out. Evidence in the lesser kinds would be missed, so it is always shown.
  return kind === current?.kind ? ofKind > 0 : isMinor === true && role === 'evidence' && count > 0;
}

interface SectionItemProps {
  section: Section;
  current?: Section;
  /** The item of its kind is folded away, so it shows its full name. */
  isAlone?: boolean;
}

/** Counts are asked for again after every change, so the lists of an empty kind are left out. */
function useCounts(section: Section): Counts {
  const ofKind = useCountOfKind(section.kind);
  const isEmpty = ofKind === 0;
  // Counting signals reads every new record, which would compete with the import that brings them.
  const waits = useIsBusy() && section.role === 'signals';
  const { data: count } = useQuery({
    ...engineQuery('countRecords', selectionOf(section)),
    subscribed: !isEmpty && !waits,
  });
  return { count: isEmpty ? 0 : count, ofKind };
}

export function SectionItem({ section, current, isAlone }: SectionItemProps): ReactElement {
  const { count, ofKind } = useCounts(section);
  const isCurrent = section.id === current?.id;
  // It stays open while another screen is in front, so that the sidebar does not jump.
  const inUse = useSection();
  const { SidebarParent, SidebarChildren } = section.display ?? {};
  const isListed =
    isCurrent || isShown(section, { count, ofKind }, section.isMinor ? current : inUse);
  return (
    <>
      {SidebarParent && <SidebarParent />}
      {isListed && (
        <Item
          {...appearanceOf(section, isAlone)}
          count={section.role === 'listed' ? undefined : count}
          isCurrent={isCurrent}
          onClick={() => openSection(section, count).catch(toastError)}
        />
      )}
      {isListed && SidebarChildren && <SidebarChildren />}
    </>
  );
}

interface OtherRecordsProps {
  sections: Section[];
  current?: Section;
}

/** These lists are folded away, except for the kind in use and any list that needs attention. */
export function OtherRecords({ sections, current }: OtherRecordsProps): ReactElement {
  const [isOpen, setOpen] = useRemembered('other records', false);
  return (
    <>
      <button
        type="button"
        className="row nav-item muted"
        title="Other records"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        <span className="truncate">Other records</span>
      </button>
      {sections.map((section) => {
        const isUnfolded = isOpen || section.kind === current?.kind;
        const isAlwaysShown = section.role === 'evidence' || section.display?.isNeverFolded;
        if (!isUnfolded && !isAlwaysShown) return null;
        return (
          <SectionItem key={section.id} section={section} current={current} isAlone={!isUnfolded} />
        );
      })}
    </>
  );
}
