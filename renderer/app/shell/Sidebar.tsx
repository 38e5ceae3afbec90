import {
  CircleAlert,
  CircleCheck,
  Download,
  FileQuestion,
  Files,
  FolderOpen,
  GitCompareArrows,
  Inbox,
  Keyboard,
  type LucideIcon,
  MessageSquareQuote,
  PencilLine,
  Save,
  UserRound,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '#shared/wording.ts';
import { Button } from '../../ui/Button.tsx';
import { runCommand } from '../commands/registry.ts';
import { useEngine } from '../engine.ts';
import { showScreen, showSection, useNavigation } from '../navigation.ts';
import {
  allSections,
  type Section,
  type SectionRole,
  sectionNamed,
  selectionOf,
  TO_WRITE_BACK,
} from '../sections.ts';
import { useSession } from '../session.ts';
import { writeBack } from '../workspace-actions.ts';
import { JobList } from './JobList.tsx';
import { WorkspaceMenu } from './WorkspaceMenu.tsx';

const ICONS: Record<SectionRole, LucideIcon> = {
  'reviewed-kind': MessageSquareQuote,
  kind: Files,
  'to-audit': Inbox,
  audited: CircleCheck,
  problems: CircleAlert,
  conflicts: GitCompareArrows,
  missing: FileQuestion,
  unwritten: PencilLine,
};

interface ItemProps {
  icon: LucideIcon;
  label: string;
  count?: number;
  isCurrent?: boolean;
  className?: string;
  onClick(): void;
}

function Item({
  icon: Icon,
  label,
  count,
  isCurrent,
  className = '',
  onClick,
}: ItemProps): ReactElement {
  return (
    <button
      type="button"
      className={`nav-item ${className}`}
      title={label}
      aria-current={isCurrent ? 'page' : undefined}
      onClick={onClick}
    >
      <Icon aria-hidden />
      <span className="truncate">{label}</span>
      {count !== undefined && <span className="nav-count">{formatNumber(count)}</span>}
    </button>
  );
}

/** A section with no records stays out of the way. */
function SectionItem({
  section,
  isCurrent,
}: {
  section: Section;
  isCurrent: boolean;
}): ReactElement | null {
  const { data: count } = useEngine('countRecords', selectionOf(section));
  const { data: ofKind } = useEngine('countRecords', { kind: section.kind, query: '' });
  if (!isCurrent && !(section.isNested ? ofKind : count)) return null;
  const needsAttention = section.role === 'conflicts' || section.kind === 'unreadable';
  return (
    <Item
      icon={section.kind === 'unreadable' ? CircleAlert : ICONS[section.role]}
      label={section.label}
      count={count}
      isCurrent={isCurrent}
      className={section.isNested ? 'nested' : needsAttention ? 'attention' : ''}
      onClick={() => showSection(section.id)}
    />
  );
}

function WriteBackButton(): ReactElement | null {
  const { data: count } = useEngine('countRecords', TO_WRITE_BACK);
  if (!count) return null;
  return (
    <Button icon={Save} title="Write the changed records to their source files" onClick={writeBack}>
      Write back {formatNumber(count)}
    </Button>
  );
}

export function Sidebar(): ReactElement {
  const { catalogue, reviewer } = useSession();
  const screen = useNavigation((navigation) => navigation.screen.name);
  const sectionId = useNavigation((navigation) => navigation.section);
  const current =
    screen === 'queue' || screen === 'record' ? sectionNamed(catalogue, sectionId).id : undefined;
  return (
    <nav className="sidebar" aria-label="Sections">
      <WorkspaceMenu />
      <div className="nav-list">
        {allSections(catalogue).map((section) => (
          <SectionItem key={section.id} section={section} isCurrent={section.id === current} />
        ))}
        <hr />
        <Item
          icon={FolderOpen}
          label="Sources"
          isCurrent={screen === 'sources'}
          onClick={() => showScreen({ name: 'sources' })}
        />
        <Item
          icon={Download}
          label="Export"
          isCurrent={screen === 'export'}
          onClick={() => showScreen({ name: 'export' })}
        />
      </div>
      <JobList />
      <WriteBackButton />
      <div className="sidebar-foot">
        <Item
          icon={UserRound}
          label={reviewer ?? 'Your name'}
          onClick={() => runCommand('reviewer')}
        />
        <Button
          icon={Keyboard}
          look="quiet"
          label="Keyboard shortcuts"
          onClick={() => runCommand('help')}
        />
      </div>
    </nav>
  );
}
