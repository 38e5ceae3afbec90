import {
  BadgeCheck,
  BookOpen,
  ChartColumn,
  Download,
  EyeOff,
  FolderOpen,
  Keyboard,
  KeyRound,
  UserRound,
  Users,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../../ui/Button.tsx';
import { runCommand } from '../commands/registry.ts';
import { kindDisplay } from '../family.ts';
import { sidebarScreenOf, useNavigation } from '../navigation.ts';
import { allSections, type Section } from '../sections.ts';
import { useKindsInWorkspace, useSection, useSession } from '../session.ts';
import { Item, ScreenItem } from './NavItem.tsx';
import { PendingWork } from './PendingWork.tsx';
import { OtherRecords, SectionItem } from './SectionItems.tsx';
import { ViewItems } from './ViewItems.tsx';
import { WorkspaceMenu } from './WorkspaceMenu.tsx';

function groupOf({ isMinor, role }: Section): 'first' | 'major' | 'minor' {
  if (role === 'disputed') return 'first';
  return isMinor ? 'minor' : 'major';
}

export function Sidebar(): ReactElement {
  const { catalogue, reviewer } = useSession();
  const screen = useNavigation((navigation) => sidebarScreenOf(navigation.screen));
  const inUse = useSection();
  const current = screen === 'queue' ? inUse : undefined;
  const groups = Object.groupBy(allSections(catalogue), groupOf);
  const { first = [], major = [], minor = [] } = groups;
  // A screen that none of the records needs stays in the menu, and out of a newcomer's way.
  const kinds = useKindsInWorkspace();
  const isReviewed = kinds.some(({ vocabulary }) => vocabulary);
  const isTrained = kinds.some(({ isAnswer }) => isAnswer);
  const isScanned = kinds.some((kind) => kind.isScanned);
  const isSigned = kinds.some(({ name }) => kindDisplay(name)?.isSigned);
  const isInWorkspace = ({ kind }: Section): boolean => kinds.some(({ name }) => name === kind);
  return (
    <nav className="sidebar" aria-label="Sections">
      <WorkspaceMenu />
      <div className="nav-list">
        {isReviewed && <ScreenItem name="overview" icon={ChartColumn} label="Overview" />}
        <ViewItems />
        {[...first, ...major].map((section) => (
          <SectionItem key={section.id} section={section} current={current} />
        ))}
        <hr />
        {isTrained && <ScreenItem name="quality" icon={BadgeCheck} label="Quality" />}
        {isReviewed && <ScreenItem name="export" icon={Download} label="Export" />}
        <ScreenItem name="sources" icon={FolderOpen} label="Sources" />
        {isReviewed && <ScreenItem name="team" icon={Users} label="Team" />}
        {isScanned && <ScreenItem name="hidden" icon={EyeOff} label="Hidden text" />}
        {(isSigned || screen === 'keys') && (
          <ScreenItem name="keys" icon={KeyRound} label="Keys and trust" />
        )}
        {minor.some(isInWorkspace) && (
          <>
            <hr />
            <OtherRecords sections={minor} current={current} />
          </>
        )}
      </div>
      <PendingWork />
      <div className="sidebar-foot">
        <Item
          icon={UserRound}
          label={reviewer ?? 'Your name'}
          onClick={() => runCommand('reviewer')}
        />
        <Button
          icon={Keyboard}
          look="quiet"
          label="Keys and words of this screen"
          onClick={() => runCommand('help')}
        />
        <Button icon={BookOpen} look="quiet" label="Manual" onClick={() => runCommand('manual')} />
      </div>
    </nav>
  );
}
